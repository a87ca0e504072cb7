/** A message as a client of /v1 writes it, to keep as a draft or to send. */
import type { Field, Leaf } from '@postern/compose';
import { emailIds, holdingMessages } from '@postern/mailstore';
import { type Address, asAddresses, exceededLimit } from '@postern/mime';
import { domainOf } from '@postern/platform';
import { z } from 'zod';
import { type OpenBlob, openBlob, readWhole } from '../../blobs/open-blob.ts';
import { Problem } from '../../http/problem.ts';
import { orDefault } from '../../jmap/values.ts';
import { LIMITS } from '../../limits.ts';
import type { RestCall } from '../route.ts';

export const MAX_COMPOSITION_BYTES = 10 * 2 ** 20;
const MAX_ADDRESSES = 1000;

const line = z.string().max(4096);
const entry = z.union([z.string().max(100_000), z.object({ name: line.nullish(), email: line })]);
const addresses = z
  .union([entry, z.array(entry).max(MAX_ADDRESSES)], 'Expected a string, { name, email }, or a list of either')
  .nullish()
  .describe('Such as "Ann <ann@example.org>, bo@example.org" or { name, email }, or a list of either')
  .transform((given) => [given ?? []].flat().flatMap(addressesIn))
  .refine((list) => list.length <= MAX_ADDRESSES, `At most ${MAX_ADDRESSES} addresses`);

const file = z.object({
  blobId: z.string().describe('Of an upload, or of an attachment of a stored message'),
  filename: z.string().max(255).nullish(),
  mimeType: z
    .string()
    .max(255)
    .regex(/^[\w!#$&^.+-]+\/[\w!#$&^.+-]+ *(;.*)?$/i, 'Expected a type such as application/pdf')
    // Browsers give a saved page such a type, which a part cannot have without parts of its own.
    .overwrite((type) => (/^multipart\//i.test(type) ? 'application/octet-stream' : type))
    .default('application/octet-stream'),
  contentId: z.string().max(255).nullish().describe('For a picture that the HTML names as cid:…'),
});

export const compositionShape = {
  from: addresses,
  to: addresses,
  cc: addresses,
  bcc: addresses,
  replyTo: addresses,
  subject: line.nullish(),
  bodyText: z.string().nullish(),
  bodyHtml: z.string().nullish(),
  inReplyTo: line.nullish().describe('The id of a stored message, or a Message-ID'),
  references: z.array(line).max(500).optional().describe('By default, those that follow from `inReplyTo`'),
  attachments: orDefault(z.array(file).max(100), []),
};

export type Composition = z.output<z.ZodObject<typeof compositionShape>>;

/** Builds the message, by default from the account's address, and lends it to `use` within the memory budget. */
export async function withComposed<T>(
  call: RestCall,
  given: Composition,
  { fields = [], maxAttachmentBytes = LIMITS.attachmentBytes }: { fields?: Field[]; maxAttachmentBytes?: number },
  use: (raw: Buffer) => Promise<T>,
): Promise<T> {
  const { composeMessage } = await import('@postern/compose');
  const { address, name } = call.account;
  const parent = await findParent(call, given.inReplyTo);
  const files = await openFiles(call, given, maxAttachmentBytes);
  const bytes = files.reduce((sum, { blob }) => sum + blob.size, 0);

  return holdingMessages(2 * bytes, async () => {
    const attachments: Leaf[] = [];
    for (const { blob, ...described } of files) attachments.push({ ...described, content: await readWhole(blob) });
    const raw = await composeMessage({
      ...given,
      domain: domainOf(address),
      from: given.from.length > 0 ? given.from : [{ name: name || null, email: address }],
      subject: given.subject ?? parent.subject,
      inReplyTo: parent.messageId,
      references: given.references ?? parent.references,
      text: given.bodyText ?? undefined,
      html: given.bodyHtml ?? undefined,
      fields,
      attachments,
    });
    const exceeded = raw.length > LIMITS.messageBytes ? 'The message is larger than 50 MB' : exceededLimit(raw);
    if (exceeded) throw new Problem(413, `${exceeded}.`);
    return use(raw);
  });
}

function addressesIn(given: z.output<typeof entry>): Address[] {
  return typeof given === 'string' ? asAddresses(given) : [{ name: given.name ?? null, email: given.email }];
}

/** What a reply takes from the message that it answers (RFC 5322 §3.6.4). */
async function findParent(
  { account, reader }: RestCall,
  id: string | null | undefined,
): Promise<{ messageId?: string[]; references?: string[]; subject?: string }> {
  if (!id) return {};
  if (/[@<]/.test(id)) return { messageId: [id], references: [id] };
  const [email] = await reader.emails([emailIds.parse(account.id, id)?.key ?? -1]);
  if (!email) throw new Problem(400, 'inReplyTo names no message.');
  const { messageId = [], inReplyTo = [], references = inReplyTo, subject = '' } = email.summary;
  return { messageId, references: [...references, ...messageId], subject: subject.replace(/^(re: *)?/i, 'Re: ') };
}

async function openFiles(call: RestCall, { attachments }: Composition, maxBytes: number) {
  const files: (Omit<Leaf, 'content'> & { blob: OpenBlob })[] = [];
  let bytes = 0;
  for (const [index, { blobId, filename, mimeType, contentId }] of attachments.entries()) {
    const blob = await openBlob(call.api, call, blobId);
    if (!blob) throw new Problem(400, `attachments/${index} names no blob. An upload is kept for a day.`);
    bytes += blob.size;
    if (bytes > maxBytes) throw new Problem(413, `Attachments can have ${maxBytes / 2 ** 20} MB together.`);
    files.push({ blob, name: filename, type: mimeType.replace(/ *(;.*)?$/, '').toLowerCase(), cid: contentId });
  }
  return files;
}
