/** An SMTP listener: smtp-server with safe options and our connections. No other package imports it. */
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { MemoryBudget, type Certificate, type Log } from '@postern/platform';
import { SMTPServer } from 'smtp-server';
import { Connection } from './connection.ts';
import type { SmtpHandlers } from './handlers.ts';
import { SMTP_LIMITS, type SmtpLimits } from './limits.ts';

export interface SmtpOptions {
  host: string;
  port: number;
  /** Our name in the greeting. */
  hostname: string;
  certificate: Certificate;
  log: Log;
  /** Where large messages wait while they arrive. It should be on a disk, and is made if need be. */
  spoolFolder: string;
  limits?: Partial<SmtpLimits>;
}

export interface SmtpListener {
  readonly port: number;
  readonly connections: number;
  /** Lets open transactions finish, says 421 to everyone, and resolves when no message is being handled. */
  close(): Promise<void>;
}

/** For large messages that are complete and wait for their reply. */
const BUDGET_BYTES = 64 * 1024 * 1024;

export async function listenSmtp<Recipient extends object>(
  options: SmtpOptions,
  handlers: SmtpHandlers<Recipient>,
): Promise<SmtpListener> {
  const { host, port, log, spoolFolder } = options;
  const limits = { ...SMTP_LIMITS, ...options.limits };
  const site = { handlers, limits, log, spoolFolder, budget: new MemoryBudget(BUDGET_BYTES) };
  await mkdir(spoolFolder, { recursive: true, mode: 0o700 });

  const server = createServer(options, limits);
  const open = new Set<Connection<Recipient>>();
  server.connect = (socket, socketOptions) => {
    // It may have been reset, or we may have closed, since it was accepted.
    if (socket.destroyed || !server.server.listening) return void socket.destroy();
    const connection = new Connection(server, socket, socketOptions, site);
    open.add(connection);
    server.connections.add(connection);
    connection.once('done', () => open.delete(connection));
    connection.on('error', (err) => log.debug({ err }, 'SMTP connection failed'));
    connection.init();
  };

  await once(server.listen({ host, port, backlog: limits.connections }), 'listening');
  const address = server.server.address();
  return {
    port: typeof address === 'object' && address ? address.port : port,
    get connections() {
      return open.size;
    },
    async close() {
      server.server.close();
      const ended = [...open].map((connection) => new Promise((done) => connection.once('done', done)));
      for (const connection of open) connection.drain();
      const timer = setTimeout(() => open.forEach((connection) => connection.abort()), limits.drainMs);
      await Promise.all(ended);
      clearTimeout(timer);
    },
  };
}

function createServer({ hostname, certificate, log }: SmtpOptions, limits: SmtpLimits): SMTPServer {
  const server = new SMTPServer({
    ...certificate.current,
    minVersion: 'TLSv1.2',
    name: hostname,
    heloResponse: '%s',
    disabledCommands: ['AUTH', 'XCLIENT', 'XFORWARD', 'WIZ', 'SHELL', 'KILL'],
    disableReverseLookup: true,
    hideENHANCEDSTATUSCODES: false,
    size: limits.messageBytes,
    maxCommandLength: limits.lineBytes,
    socketTimeout: limits.idleMs,
    logger: false,
    // The defaults wait for the next turn of the event loop.
    onConnect: (_session, accept) => accept(),
    onSecure: (_socket, _session, accept) => accept(),
    onMailFrom: (_address, _session, accept) => accept(),
  });
  certificate.onRenewal((pair) => server.updateSecureContext(pair));
  server.on('error', (err) => {
    // A failure to listen is thrown to the caller.
    if (server.server.listening) log.warn({ err }, 'SMTP listener failed');
  });
  return server;
}
