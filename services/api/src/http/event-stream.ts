import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { FastifyReply } from 'fastify';

/** Begins a response of server-sent events. `headers` are those that hooks have given the reply. */
export function beginEventStream(response: ServerResponse, headers: ReturnType<FastifyReply['getHeaders']>): void {
  response.setTimeout(0).writeHead(200, {
    ...(headers as OutgoingHttpHeaders),
    'content-type': 'text/event-stream',
    'cache-control': 'no-store, no-transform',
    'x-accel-buffering': 'no', // Tells nginx to pass each event on at once.
    connection: 'close',
  });
}

/**
 * Frees the HTTP parser of a connection that will carry no other request, which halves the memory of an idle stream.
 * Node does this only for an upgrade, which it looks for whenever data has arrived. Where this does not take effect,
 * as when a client has sent more requests already, the response goes on as any other.
 */
export function releaseParser(response: ServerResponse): void {
  const { req: request, socket } = response;
  if (!socket || socket.isPaused() || !request.complete) return;
  Object.assign(request, { upgrade: true });
  socket.emit('data', Buffer.alloc(0));
  // What Node's listeners did until now.
  socket.on('error', () => socket.destroy());
  socket.on('end', () => socket.destroy());
  socket.on('drain', () => response.emit('drain'));
  socket.resume();
}
