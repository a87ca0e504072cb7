/** Listens for mail clients, with STARTTLS on one port and TLS on the other. */
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { MailboxViews } from '@postern/mailstore';
import { explainListenError, type KeyPair, MemoryBudget, type Running } from '@postern/platform';
import { Contents } from './fetch/contents.ts';
import { ReadAhead } from './fetch/read-ahead.ts';
import type { Gateway, ImapDeps } from './gateway.ts';
import { Sessions } from './sessions.ts';

const BUDGET_BYTES = 128 * 2 ** 20;
const SOCKET_OPTIONS = { allowHalfOpen: true, noDelay: true, keepAlive: true, keepAliveInitialDelay: 120_000 };

export async function startImap(deps: ImapDeps): Promise<Running> {
  const { settings, log, metrics, certificate } = deps;
  const contextOf = (pair: KeyPair) => createSecureContext({ ...pair, minVersion: 'TLSv1.2' });
  const timer = metrics.timer('imap_command_seconds', 'Time to answer an IMAP command', ['command']);
  const gateway: Gateway = {
    ...deps,
    views: new MailboxViews(),
    contents: new Contents(),
    readAhead: new ReadAhead(),
    budget: new MemoryBudget(BUDGET_BYTES),
    secureContext: contextOf(certificate.current),
    spoolFolder: join(settings.dataDir, 'incoming'),
    observe: (command, seconds) => timer.observe({ command }, seconds),
  };
  certificate.onRenewal((pair) => (gateway.secureContext = contextOf(pair)));
  await mkdir(gateway.spoolFolder, { recursive: true, mode: 0o700 });

  await using cleanUp = new AsyncDisposableStack();
  const sessions = cleanUp.adopt(new Sessions(gateway), (open) => open.close());
  metrics.gauge('imap_connections', 'Open IMAP connections', () => sessions.size);

  const listeners = [
    { port: settings.imapPort, setting: 'POSTERN_IMAP_PORT', isSecure: false },
    { port: settings.imapsPort, setting: 'POSTERN_IMAPS_PORT', isSecure: true },
  ];
  for (const { port, setting, isSecure } of listeners) {
    const server: Server = createServer(SOCKET_OPTIONS, (socket) => sessions.accept(socket, isSecure));
    await once(server.listen({ host: settings.listen, port, backlog: 4096 }), 'listening').catch((error: unknown) => {
      throw explainListenError(error, port, setting);
    });
    server.on('error', (err) => log.warn({ err }, 'IMAP listener failed'));
    cleanUp.defer(() => void server.close());
  }

  const running = cleanUp.move();
  return { close: () => running.disposeAsync() };
}
