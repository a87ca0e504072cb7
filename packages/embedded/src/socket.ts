/** The way to the database: a unix socket inside the cluster's folder, which only its owner can enter. */
import { closeSync, mkdtempSync, openSync, rmSync, symlinkSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Folder } from './folder.ts';

export const ROLE = 'postern';
/** Only names the socket file; nothing listens on TCP. */
export const PORT = 5432;

type State = 'ready' | 'busy' | 'absent';

export interface Socket {
  url: string;
  /** `busy` is a postmaster that is starting, recovering, stopping or full. */
  probe(): Promise<State>;
  close(): void;
}

export function openSocket(folder: Folder): Socket {
  const { path, close } = shortPathTo(folder.path);
  const host = join(path, 'postgres');
  return {
    url: `postgres://${ROLE}@${encodeURIComponent(host)}:${PORT}/postgres?sslmode=disable`,
    probe: () => probe(join(host, `.s.PGSQL.${PORT}`)),
    close,
  };
}

/** A socket's path is limited to 104 bytes, and drivers give a meaning to commas and colons in it. */
function shortPathTo(directory: string): { path: string; close: () => void } {
  if (/^[\w./-]{1,78}$/.test(directory)) return { path: directory, close: () => {} };

  if (process.platform === 'linux') {
    const descriptor = openSync(directory, 'r');
    return { path: `/proc/${process.pid}/fd/${descriptor}`, close: () => closeSync(descriptor) };
  }
  const links = mkdtempSync(join(tmpdir(), 'pg'));
  symlinkSync(directory, join(links, 'd'));
  return { path: join(links, 'd'), close: () => rmSync(links, { recursive: true, force: true }) };
}

/** Sends a StartupMessage. An authentication message, type `R`, answers it once connections are taken. */
function probe(path: string): Promise<State> {
  const startup = Buffer.from(`\0\0\0\0\0\x03\0\0user\0${ROLE}\0database\0postgres\0\0`);
  startup.writeUInt32BE(startup.length);
  return new Promise((resolve) => {
    const connection = connect(path, () => connection.write(startup));
    connection.once('data', (reply: Buffer) => {
      resolve(reply.toString('latin1', 0, 1) === 'R' ? 'ready' : 'busy');
      connection.end('X\0\0\0\x04');
    });
    connection.on('error', (error: NodeJS.ErrnoException) => resolve(error.code === 'EAGAIN' ? 'busy' : 'absent'));
    connection.on('close', () => resolve('absent'));
  });
}
