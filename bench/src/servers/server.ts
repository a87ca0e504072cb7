import { once } from 'node:events';
import { createServer } from 'node:net';

export type ServerName = 'postern' | 'cyrus' | 'dovecot' | 'opendkim';

export const PASSWORD = 'bench-password-1';
/** By `openssl passwd -6`. */
export const PASSWORD_HASH =
  '$6$bench$fRu2Yif01IE9f/pYnbbCo0yZtbzW6HvQJK.jxgmMbof4jzvUqbN1wFuVuYkUD8dWNpvKorquBSFo9YU57cjNU0';
export const addressOf = (user: number): string => `u${user}@example.test`;

export interface ServerOptions {
  users: number;
  dnsPort: number;
  env: Record<string, string>;
  /** Postern's roles run in several processes, on PostgreSQL, Valkey and MinIO. */
  isApart: boolean;
}

export interface Ports {
  smtp: number;
  submission: number;
  submissions: number;
  imap: number;
  imaps: number;
  http: number;
}

export interface Server extends AsyncDisposable {
  name: ServerName;
  users: number;
  ports: Ports;
  directory: string;
  /** The processes from which all of its others descend. */
  roots(): number[];
  /** Only Postern can. */
  restart?: (() => Promise<void>) | undefined;
}

/** One kind of server. `stop` also cleans up after a `start` that failed or is under way. */
export interface Stack {
  start(): Promise<void>;
  stop(): Promise<void>;
  roots: () => number[];
  restart?: () => Promise<void>;
}

export async function choosePorts(): Promise<Ports> {
  await using held = new AsyncDisposableStack();
  async function next(): Promise<number> {
    const listener = held.use(createServer().listen(0, '127.0.0.1'));
    await once(listener, 'listening');
    const address = listener.address();
    if (address === null || typeof address === 'string') throw new Error('No TCP port was given.');
    return address.port;
  }
  return {
    smtp: await next(),
    submission: await next(),
    submissions: await next(),
    imap: await next(),
    imaps: await next(),
    http: await next(),
  };
}
