/** An SMTP listener: smtp-server with safe options and our connections. No other package imports it. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { MemoryBudget, networkTest, peerAddress, proxiedAddress, type Certificate, type Log } from '@postern/platform';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';
import type { SMTPConnectionOptions } from 'smtp-server/lib/smtp-connection.js';
import { admitCaller } from './admit-caller.ts';
import { Connection } from './connection.ts';
import type { Gate, SmtpHandlers } from './handlers.ts';
import { type Site, TRY_LATER } from './incoming-message.ts';
import { SMTP_LIMITS, type SmtpLimits } from './limits.ts';
import { LoginConnection } from './login-connection.ts';
import type { Reply } from './reply.ts';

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
  /** Networks whose connections start with a PROXY header. */
  balancers?: string[];
}

export interface SmtpListener {
  readonly port: number;
  readonly connections: number;
  /** Lets open transactions finish, says 421 to everyone, and resolves when no message is being handled. */
  close(): Promise<void>;
}

/** For large messages that are complete and wait for their reply. */
const BUDGET_BYTES = 64 * 1024 * 1024;

const UNSAFE_COMMANDS = ['XCLIENT', 'XFORWARD', 'WIZ', 'SHELL', 'KILL'];

/** The library answers 530 to MAIL before a login, so these are never asked. */
const BEFORE_LOGIN = { checkRecipient: async () => TRY_LATER, receive: async () => TRY_LATER, onRefusal() {} };

type Connect<Recipient extends object> = (
  server: SMTPServer,
  socket: Socket,
  socketOptions: SMTPConnectionOptions | null | undefined,
  site: Site<Recipient>,
) => Connection<Recipient>;

/** For mail from other servers. */
export function listenSmtp<Recipient extends object>(
  options: SmtpOptions,
  handlers: SmtpHandlers<Recipient>,
): Promise<SmtpListener> {
  return listen(options, {}, handlers, (...given) => new Connection(...given));
}

/** For mail from users: with AUTH, DSN and REQUIRETLS. */
export function listenSubmission<Recipient extends object>(
  options: SmtpOptions & { hasImplicitTls: boolean },
  gate: Gate<Recipient>,
): Promise<SmtpListener> {
  const bySession = new WeakMap<object, LoginConnection<Recipient>>();
  const errorOf = (refusal: Reply | undefined) =>
    refusal && Object.assign(new Error(refusal.text), { responseCode: refusal.code });
  const dialect: SMTPServerOptions = {
    secure: options.hasImplicitTls,
    disabledCommands: UNSAFE_COMMANDS,
    authMethods: ['PLAIN', 'LOGIN'],
    allowInsecureAuth: true, // The connection decides this for each client.
    hideDSN: false,
    hideREQUIRETLS: false,
    onAuth(auth, session, done) {
      void bySession
        .get(session)
        ?.logIn(auth)
        .then((refusal) => done(errorOf(refusal), { user: auth.username }));
    },
    onMailFrom({ address }, session, done) {
      void bySession
        .get(session)
        ?.checkSender(address)
        .then((refusal) => done(errorOf(refusal)));
    },
  };
  return listen<Recipient>(options, dialect, BEFORE_LOGIN, (...given) => {
    const connection = new LoginConnection(...given, gate);
    bySession.set(connection.session, connection);
    return connection;
  });
}

async function listen<Recipient extends object>(
  options: SmtpOptions,
  dialect: SMTPServerOptions,
  handlers: SmtpHandlers<Recipient>,
  connect: Connect<Recipient>,
): Promise<SmtpListener> {
  const { host, port, log, spoolFolder } = options;
  const limits = { ...SMTP_LIMITS, ...options.limits };
  const site = { handlers, limits, log, spoolFolder, budget: new MemoryBudget(BUDGET_BYTES) };
  await mkdir(spoolFolder, { recursive: true, mode: 0o700 });

  const server = createServer(options, limits, dialect);
  const open = new Set<Connection<Recipient>>();
  const isBalancer = networkTest(options.balancers ?? []);
  if (!handlers.admit) readBalancersHeaders(server, isBalancer);
  server.connect = (socket, socketOptions) => {
    if (!handlers.admit) return converse(socket, socketOptions, site);
    void admitCaller(socket, site, isBalancer).then((admitted) => {
      if (admitted)
        converse(socket, { ...socketOptions, remoteAddress: admitted.ip }, { ...site, handlers: admitted.handlers });
    });
  };

  function converse(
    socket: Socket,
    socketOptions: SMTPConnectionOptions | null | undefined,
    ownSite: Site<Recipient>,
  ): void {
    // It may have been reset, or we may have closed, since it was accepted.
    if (socket.destroyed || !server.server.listening) return void socket.destroy();
    const connection = connect(server, socket, socketOptions, ownSite);
    open.add(connection);
    server.connections.add(connection);
    connection.once('done', () => open.delete(connection));
    connection.on('error', (err) => log.debug({ err }, 'SMTP connection failed'));
    connection.init();
  }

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

/** In place of the library's step, which comes before implicit TLS. Handlers with `admit` answer a bad header themselves. */
function readBalancersHeaders(server: SMTPServer, isBalancer: (ip: string) => boolean): void {
  server._handleProxy = (socket, proceed) => {
    socket.on('error', () => socket.destroy());
    if (!isBalancer(peerAddress(socket))) return proceed(null, { id: randomUUID() });
    proxiedAddress(socket).then(
      (remoteAddress) => proceed(null, { id: randomUUID(), remoteAddress }),
      () => socket.destroy(),
    );
  };
}

function createServer(
  { hostname, certificate, log }: SmtpOptions,
  limits: SmtpLimits,
  dialect: SMTPServerOptions,
): SMTPServer {
  const server = new SMTPServer({
    ...certificate.current,
    minVersion: 'TLSv1.2',
    name: hostname,
    heloResponse: '%s',
    disabledCommands: ['AUTH', ...UNSAFE_COMMANDS],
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
    ...dialect,
  });
  certificate.onRenewal((pair) => server.updateSecureContext(pair));
  server.on('error', (err) => {
    // A failure to listen is thrown to the caller.
    if (!server.server.listening) return;
    if ('syscall' in err && err.syscall === 'accept') log.warn({ err }, 'SMTP listener failed');
    else log.debug({ err }, 'SMTP connection failed');
  });
  return server;
}
