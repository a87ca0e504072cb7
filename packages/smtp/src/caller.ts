import { once } from 'node:events';
import type { Socket } from 'node:net';
import { peerAddress, proxiedAddress } from '@postern/platform';

/** A client that has connected, and has not yet been greeted. */
export interface Caller {
  ip: string;
  /** A balancer passed the connection on, and told us `ip`. */
  isProxied: boolean;
  /** Whether the client speaks out of turn within this long. What it says is kept for the conversation. */
  talksWithin(ms: number): Promise<boolean>;
  /** Runs `listener` when the connection has ended, which may be now. */
  onClose(listener: () => void): void;
}

/** Rejects if a balancer does not say who is calling. */
export async function identifyCaller(socket: Socket, isBalancer: (ip: string) => boolean): Promise<Caller> {
  const peer = peerAddress(socket);
  const isProxied = isBalancer(peer);
  return {
    ip: isProxied ? await proxiedAddress(socket) : peer,
    isProxied,
    async talksWithin(ms) {
      if (socket.readableLength === 0)
        await once(socket, 'readable', { signal: AbortSignal.timeout(ms) }).catch(() => {});
      return socket.readableLength > 0;
    },
    onClose(listener) {
      if (socket.closed) listener();
      else socket.once('close', listener);
    },
  };
}
