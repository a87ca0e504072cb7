/** The Sent copy, its history, the outbox entry and the answer to an Idempotency-Key are one transaction. */
import { hash } from 'node:crypto';
import { emailIds, threadIds } from '@postern/mailstore';
import { findAnswer, type Keyed, type PreparedMessage, saveAnswer, SendRefusal } from '@postern/outbox';
import { z } from 'zod';
import { Problem } from '../../http/problem.ts';
import { type Composition, compositionShape, MAX_COMPOSITION_BYTES, withComposed } from '../mail/composition.ts';
import { mailboxFor } from '../mail/labels.ts';
import { type RestCall, route } from '../route.ts';

export const MAX_ATTACHMENT_BYTES = 25 * 2 ** 20;

const sent = z.object({
  id: z.string().describe('Of the copy in Sent'),
  threadId: z.string(),
  queueId: z.string().describe('For `postern trace`'),
});

type Sent = z.output<typeof sent>;

export const sendMessage = route({
  method: 'POST',
  path: '/v1/messages:send',
  summary: 'Send a message',
  description: 'For a week, a request with the same Idempotency-Key gets the same answer, and sends nothing.',
  needs: 'write',
  headers: { 'idempotency-key': z.string().max(255).optional() },
  body: z.strictObject(compositionShape),
  maxBodyBytes: MAX_COMPOSITION_BYTES,
  response: sent,
  errors: {
    403: 'The user may not send as this address.',
    409: 'The Idempotency-Key was used for another message.',
    413: 'The attachments are over 25 MB, or the account is full.',
    429: 'The account has reached its sending limit.',
  },
  async run(call, { body }) {
    const keyed = keyOf(call, body);
    const earlier = keyed && (await findAnswer<Sent>(call.reader, keyed));
    if (earlier) return earlier;
    try {
      return await commit(call, await prepare(call, body), keyed);
    } catch (error) {
      throw error instanceof SendRefusal ? problemOf(error) : error;
    }
  },
});

function keyOf({ request }: RestCall, body: Composition): Keyed | undefined {
  const key = request.headers['idempotency-key']?.toString();
  if (key === undefined) return undefined;
  if (key === '' || key.length > 255) throw new Problem(400, 'An Idempotency-Key has 1 to 255 characters.');
  return { key, request: hash('sha256', JSON.stringify(body)) };
}

function prepare(call: RestCall, body: Composition): Promise<PreparedMessage> {
  const { api, account, request } = call;
  return withComposed(call, body, { maxAttachmentBytes: MAX_ATTACHMENT_BYTES }, (content) =>
    api.outbox.prepare(account, {
      kind: 'authored',
      sender: body.from[0]?.email ?? account.address,
      recipients: [...body.to, ...body.cc, ...body.bcc].map(({ email }) => ({ address: email })),
      content,
      options: { protocol: 'HTTP' },
      client: request.ip,
    }),
  );
}

function commit({ api, account }: RestCall, message: PreparedMessage, keyed: Keyed | undefined): Promise<Sent> {
  return api.mailstore.write(account, async (writer) => {
    // Asked again with the account locked, for a repeat that arrived while the first request was at work.
    const earlier = keyed && (await findAnswer<Sent>(writer, keyed));
    if (earlier) return earlier;

    const placement = {
      mailboxIds: [mailboxFor(writer, 'sent').id],
      keywords: ['$seen'],
      quotaBytes: account.quotaBytes,
    };
    const email = await writer.addEmail(message.own, placement);
    const answer = {
      id: emailIds.format(account.id, email),
      threadId: threadIds.format(account.id, email.threadId),
      queueId: await api.outbox.enqueue(writer, message),
    };
    if (keyed) await saveAnswer(writer, keyed, answer);
    return answer;
  });
}

/** Other refusals get their status from their code. */
function problemOf(refusal: SendRefusal): Error {
  const { code, message, addresses } = refusal;
  if (code === 'rateLimit') return new Problem(429, message, { members: { code }, headers: { 'retry-after': '3600' } });
  if (code === 'invalidRecipients')
    return new Problem(400, message, { members: { code, invalidRecipients: addresses } });
  return code === 'noRecipients' ? new Problem(400, message, { members: { code } }) : refusal;
}
