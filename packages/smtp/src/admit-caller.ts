import type { Socket } from 'node:net';
import { identifyCaller } from './caller.ts';
import type { SmtpHandlers } from './handlers.ts';
import type { Site } from './incoming-message.ts';
import { formatReply, Reply } from './reply.ts';

const UNAVAILABLE = new Reply(421, '4.3.0', 'The connection cannot be taken, try again later');
const LINGER_MS = 2000;

/** Puts a new connection to the service's `admit`. Resolves with nothing if it was turned away, and is being closed. */
export async function admitCaller<Recipient extends object>(
  socket: Socket,
  { handlers, log }: Site<Recipient>,
  isBalancer: (ip: string) => boolean,
): Promise<{ ip: string; handlers: SmtpHandlers<Recipient> } | undefined> {
  socket.on('error', () => socket.destroy());
  let refusal = UNAVAILABLE;
  try {
    const caller = await identifyCaller(socket, isBalancer);
    const answer = (await handlers.admit?.(caller)) ?? handlers;
    if (!(answer instanceof Reply)) return { ip: caller.ip, handlers: answer };
    refusal = answer;
  } catch (err) {
    // A balancer's health check may connect and say nothing.
    log[socket.bytesRead === 0 ? 'debug' : 'warn']({ err }, 'SMTP connection not admitted');
  }
  // Read on for a moment, since closing with unread input would reset the connection and lose the reply.
  socket.resume().end(formatReply(refusal.code, [refusal.text]));
  setTimeout(() => socket.destroy(), LINGER_MS).unref();
  return undefined;
}
