/** Listens for mail from other servers. */
import { join } from 'node:path';
import { explainListenError, type Running } from '@postern/platform';
import { createVerifier } from '@postern/senderauth';
import { listenSmtp } from '@postern/smtp';
import { acceptMessage } from './accept-message.ts';
import { checkRecipient } from './check-recipient.ts';
import type { Edge, InboundDeps } from './edge.ts';
import { Outcomes } from './outcomes.ts';

export async function startInbound(deps: InboundDeps): Promise<Running> {
  const { settings, log, metrics, dns, certificate } = deps;
  const { hostname, listen: host, smtpPort: port } = settings;
  const edge: Edge = {
    ...deps,
    verifier: createVerifier({ dns, hostname }),
    outcomes: new Outcomes(deps),
  };

  const spoolFolder = join(settings.dataDir, 'incoming');
  const listener = await listenSmtp(
    { host, port, hostname, certificate, log, spoolFolder },
    {
      checkRecipient: (address, client, sender) => checkRecipient(edge, address, client, sender),
      receive: (transaction, content) => acceptMessage(edge, transaction, content),
      onRefusal: (envelope, reply) => edge.outcomes.refused(envelope, reply),
    },
  ).catch((error: unknown) => {
    throw explainListenError(error, port, 'POSTERN_SMTP_PORT');
  });

  metrics.gauge('inbound_connections', 'Open SMTP connections', () => listener.connections);
  return listener;
}
