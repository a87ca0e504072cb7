/** Listens for mail from other servers. */
import { join } from 'node:path';
import { explainListenError, type Running } from '@postern/platform';
import type { Addressee } from '@postern/queue';
import { createVerifier } from '@postern/senderauth';
import { type Caller, listenSmtp, Reply, type SmtpHandlers } from '@postern/smtp';
import { Scanners } from '@postern/spam';
import { acceptMessage } from './accept-message.ts';
import { checkRecipient } from './check-recipient.ts';
import type { Edge, InboundDeps } from './edge.ts';
import { Guard } from './guard.ts';
import { Outcomes } from './outcomes.ts';

export async function startInbound(deps: InboundDeps): Promise<Running> {
  const { settings, log, metrics, dns, certificate } = deps;
  const { hostname, listen: host, smtpPort: port } = settings;
  const edge: Edge = {
    ...deps,
    verifier: createVerifier({ dns, hostname }),
    outcomes: new Outcomes(deps),
    scanners: new Scanners(settings),
  };

  const guard = await Guard.start(deps);
  async function admit(caller: Caller) {
    const stranger = await guard.admit(caller);
    if (!(stranger instanceof Reply)) return stranger && handlersFor({ ...edge, stranger });
    return edge.outcomes.turnedAway(caller.ip, stranger);
  }

  const spoolFolder = join(settings.dataDir, 'incoming');
  const listener = await listenSmtp(
    { host, port, hostname, certificate, log, spoolFolder, balancers: settings.balancers },
    { ...handlersFor(edge), admit },
  ).catch(async (error: unknown) => {
    await guard.close();
    throw explainListenError(error, port, 'POSTERN_SMTP_PORT');
  });

  metrics.gauge('inbound_connections', 'Open SMTP connections', () => listener.connections);
  return { close: () => listener.close().finally(() => guard.close()) };
}

function handlersFor(edge: Edge): SmtpHandlers<Addressee[]> {
  return {
    checkRecipient: (address, client, sender) => checkRecipient(edge, address, client, sender),
    receive: (transaction, content) => acceptMessage(edge, transaction, content),
    onRefusal: (envelope, reply) => edge.outcomes.refused(envelope, reply),
  };
}
