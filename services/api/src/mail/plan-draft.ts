/** From the Email object of a creation to a message (RFC 8621 §4.6). Loaded on demand, with the message builder. */
import { arrangeBody, type BodyPart, buildMessage } from '@postern/compose';
import { domainOf } from '@postern/platform';
import { z } from 'zod';
import { uploadBlobIds } from '../blobs/blob-ids.ts';
import { invalidProperties } from '../jmap/errors.ts';
import { type AccountCall, parseId } from '../jmap/method.ts';
import { parseRecord } from '../jmap/patch.ts';
import { entriesOf, isObject, type JsonObject, jsonObject, orDefault } from '../jmap/values.ts';
import { LIMITS } from '../limits.ts';
import { EMAIL_SHORTHANDS, readFields } from './draft-fields.ts';
import { DraftParts, partList } from './draft-parts.ts';
import { type EmailPlan, messageTooLarge, placementShape } from './new-emails.ts';

const isBodyValue = (given: unknown): given is { value: string } =>
  isObject(given) && typeof given.value === 'string' && !given.isTruncated && !given.isEncodingProblem;

const draftSchema = z.strictObject({
  ...placementShape,
  bodyValues: orDefault(entriesOf(isBodyValue, 'whole body values'), []),
  bodyStructure: jsonObject.nullish(),
  textBody: orDefault(partList, []),
  htmlBody: orDefault(partList, []),
  attachments: orDefault(partList, []),
});

export async function planDraft(call: AccountCall, record: JsonObject): Promise<EmailPlan> {
  const { fields, sources, others } = readFields(record, '', EMAIL_SHORTHANDS);
  const draft = parseRecord(draftSchema, others);
  const parts = new DraftParts(new Map(draft.bodyValues.map(([partId, { value }]) => [partId, value])));
  const arrange = checkBody(draft, parts);

  const ofBody = new Set(arrange().fields?.map(({ name }) => name.toLowerCase()));
  const misplaced = [...sources].flatMap(([key, property]) =>
    key.startsWith('content-') || ofBody.has(key) ? property : [],
  );
  if (misplaced.length > 0)
    throw invalidProperties(misplaced, 'These fields belong to a body part, or are set there too.');

  const bytes = await parts.openBlobs(call);
  if (bytes > LIMITS.messageBytes) throw messageTooLarge();
  const uploadIds = parts.blobIds.flatMap((blobId) => parseId(call, uploadBlobIds, blobId) ?? []);
  await call.api.mailstore.uploads.renew(call.account, uploadIds);

  const { address } = call.account;
  const { mailboxIds, keywords, receivedAt } = draft;
  return {
    bytes,
    async make() {
      await parts.readBlobs();
      return buildMessage(fields, arrange(), domainOf(address));
    },
    place: () => ({ mailboxIds, keywords, receivedAt }),
  };
}

/** Gives the function that makes the tree from the parts as they then are, with or without their blobs' content. */
function checkBody(draft: z.output<typeof draftSchema>, parts: DraftParts): () => BodyPart {
  if (draft.bodyStructure) {
    const lists = (['textBody', 'htmlBody', 'attachments'] as const).filter((name) => draft[name].length > 0);
    if (lists.length > 0) throw invalidProperties(['bodyStructure', ...lists], 'Give a bodyStructure or the lists.');
    const root = parts.add(draft.bodyStructure, 'bodyStructure');
    return () => root;
  }

  function onlyPart(name: 'textBody' | 'htmlBody', type: string): BodyPart | undefined {
    const [first, second] = draft[name];
    const part = first && parts.add(first, `${name}/0`, type);
    if (second || (part && part.type !== type)) throw invalidProperties([name], `${name} is one part of type ${type}.`);
    return part;
  }
  const attachments = draft.attachments.map((part, index) => parts.add(part, `attachments/${index}`));
  const [text, html] = [onlyPart('textBody', 'text/plain'), onlyPart('htmlBody', 'text/html')];
  return () => arrangeBody(text, html, attachments);
}
