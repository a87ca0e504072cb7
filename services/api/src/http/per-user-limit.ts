import type { FastifyReply, FastifyRequest } from 'fastify';
import { userOf } from './authenticate.ts';
import type { Problem } from './problem.ts';

/** An `onRequest` hook, to follow `authenticate`, that lets a user have `most` requests open on this node at once. */
export function perUserLimit(most: number, refusal: () => Problem) {
  const open = new Map<number, number>();
  const count = (id: number, change: number) => {
    const now = (open.get(id) ?? 0) + change;
    if (now === 0) open.delete(id);
    else open.set(id, now);
  };

  return async (request: FastifyRequest, reply: FastifyReply): Promise<void> => {
    const { id } = userOf(request).account;
    if ((open.get(id) ?? 0) >= most) throw refusal();
    count(id, 1);
    whenOver(request, reply, () => count(id, -1));
  };
}

/** Calls `listener` once, when the response has been sent or the client has gone, even if it has gone already. */
export function whenOver({ raw: { socket } }: FastifyRequest, { raw: response }: FastifyReply, listener: () => void) {
  if (socket.destroyed) return listener();
  // A response that waits behind another on its connection hears nothing of the connection's end.
  const emitters = response.socket ? [response] : [response, socket];
  let isOver = false;
  const end = () => {
    for (const emitter of emitters) emitter.off('close', end);
    if (!isOver) listener();
    isOver = true;
  };
  for (const emitter of emitters) emitter.on('close', end);
}
