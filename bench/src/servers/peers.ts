/** The peers, from Debian's packages, run by the scripts in peers/. */
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PASSWORD, type Ports, type ServerOptions, type Stack } from './server.ts';

const SETTINGS = {
  /** The same work as Postern: sender checks, threads, JMAP and a search index. */
  cyrus: { AUTH: '1', FTS: '1' },
  /** The least that a mail server can do: no sender checks and no index. */
  dovecot: { AUTH: '0', FTS: '0' },
  /** A signing relay, with no mailboxes. */
  opendkim: {},
};

const PID_FILES = [
  'queue/pid/master.pid',
  'rspamd/rspamd.pid',
  'rspamd/redis.pid',
  'cyrus/master.pid',
  'opendkim/opendkim.pid',
  'dovecot/run/master.pid',
];

export function peerStack(name: keyof typeof SETTINGS, directory: string, ports: Ports, options: ServerOptions): Stack {
  const script = join(import.meta.dirname, `../../peers/postfix-${name}`);
  const env = {
    ...process.env,
    ...SETTINGS[name],
    PASSWORD,
    SMTP_PORT: String(ports.smtp),
    IMAP_PORT: String(ports.imap),
    JMAP_PORT: String(ports.http),
    DNS_PORT: String(options.dnsPort),
    ...options.env,
  };
  const run = (...args: string[]): Promise<unknown> => promisify(execFile)(script, args, { env });
  let starting: Promise<unknown> | undefined;

  return {
    async start() {
      if (process.getuid?.() !== 0) throw new Error('The peers need root on Debian. Pass --only postern to skip them.');
      starting = run('start', directory, String(options.users));
      await starting;
    },
    async stop() {
      await Promise.allSettled([starting]);
      await run('stop', directory);
    },
    roots: () =>
      PID_FILES.map((file) => join(directory, file))
        .filter((file) => existsSync(file))
        .map((file) => Number.parseInt(readFileSync(file, 'utf8'), 10)),
  };
}
