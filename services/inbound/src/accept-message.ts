/** The answer to a complete message. */
import { asMessageIds, MIME_LIMITS } from '@postern/mime';
import { canonicalDomain, domainOf } from '@postern/platform';
import { type Addressee, addresseesOf, type Envelope, newQueueId } from '@postern/queue';
import { authenticateSender, removeForgedResults, splitMessage } from '@postern/senderauth';
import type { SplitMessage, Verdict } from '@postern/senderauth';
import { Reply, type Content, type Transaction } from '@postern/smtp';
import { proofOf } from '@postern/spam';
import { tracedMessageId } from '@postern/trace';
import { checkContent, HEADER_TOO_LARGE } from './check-content.ts';
import { checkExecutables, scanMessage } from './check-malware.ts';
import type { Edge } from './edge.ts';
import { traceHeaders } from './trace-headers.ts';

/** Takes responsibility for a message. Until `commit` resolves, a failure only makes the sender try again. */
export async function acceptMessage(
  edge: Edge,
  transaction: Transaction<Addressee[]>,
  content: Content,
): Promise<Reply> {
  const { settings, verifier, queue, outcomes, stranger } = edge;
  const { client, sender } = transaction;
  const receivedAt = Date.now();

  const message = splitMessage(content.bytes, MIME_LIMITS.headerBytes);
  if (!message) return outcomes.refused(transaction, HEADER_TOO_LARGE);
  const messageId = messageIdOf(message);
  const badContent = (await stranger?.checkMessageRate()) ?? checkContent(message) ?? checkExecutables(message);
  if (badContent) return outcomes.refused(transaction, badContent, messageId);

  const origin = { ip: client.ip, helo: client.helo, sender };
  const { verdict, header: results } = await authenticateSender(verifier, origin, message);
  edge.tally.dmarc(client.ip, sender, verdict);
  const badSender = refusalByPolicy(verdict);
  if (badSender) return outcomes.refused(transaction, badSender, messageId);

  const proof = proofOf(verdict);
  const suspicions = (await stranger?.weigh(sender, verdict, proof)) ?? [];
  if (suspicions instanceof Reply) return outcomes.refused(transaction, suspicions, messageId);
  const scanned = await scanMessage(edge, transaction, content.bytes);
  if (scanned instanceof Reply) return outcomes.refused(transaction, scanned, messageId);

  const reached = transaction.recipients.flat();
  const envelope: Envelope = {
    queueId: newQueueId(),
    receivedAt,
    from: sender,
    ...addresseesOf(reached),
    client: client.ip,
    messageId,
    verdict: {
      dmarc: verdict.dmarc,
      isQuarantined: verdict.disposition === 'quarantine',
      isReturnPathAuthenticated: vouchesFor(sender, verdict),
      proof,
      findings: [...suspicions, ...scanned],
      isFromStranger: stranger !== undefined,
    },
  };
  const kept = removeForgedResults(message, settings.hostname);
  const headers = traceHeaders({ hostname: settings.hostname, client, envelope, results, message });
  const stored = kept === content.bytes ? content.withPrefix(headers) : Buffer.concat([headers, kept]);

  await queue.commit({ envelope, content: stored });
  await stranger?.noteAccepted(reached);
  outcomes.accepted(envelope, content.bytes.length);
  return new Reply(250, '2.0.0', `Ok: queued as ${envelope.queueId}`);
}

function refusalByPolicy({ disposition, fromDomain }: Verdict): Reply | undefined {
  if (disposition === 'reject') {
    return new Reply(550, '5.7.1', `Refused by the DMARC policy of ${fromDomain}: neither SPF nor DKIM passed for it`);
  }
  if (disposition === 'try-later') {
    return new Reply(451, '4.4.3', `DNS failed during the DMARC check for ${fromDomain}, try again later`);
  }
  return undefined;
}

function vouchesFor(sender: string, { spf, dkimDomains }: Verdict): boolean {
  if (sender === '') return false;
  if (spf === 'pass') return true;
  const domain = canonicalDomain(domainOf(sender));
  return domain !== null && dkimDomains.some((signer) => `.${domain}`.endsWith(`.${signer}`));
}

function messageIdOf({ fields }: SplitMessage): string | undefined {
  const text = fields.findLast(({ name }) => name === 'message-id')?.text;
  if (text === undefined) return undefined;
  const value = Buffer.from(text.slice(text.indexOf(':') + 1), 'latin1').toString();
  return tracedMessageId(asMessageIds(value)?.[0]);
}
