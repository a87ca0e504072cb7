/** The body parts of a new Email (RFC 8621 §4.6): checked first, and read from their blobs later. */
import { type BodyPart, type Leaf, rawField } from '@postern/compose';
import { asText, MIME_LIMITS, parseParameters } from '@postern/mime';
import { z } from 'zod';
import { type OpenBlob, openBlob, readWhole } from '../blobs/open-blob.ts';
import { describeIssues, invalidProperties, SetError } from '../jmap/errors.ts';
import { type AccountCall, resolveId } from '../jmap/method.ts';
import { id, isObject, type JsonObject, listOf, unsignedInt } from '../jmap/values.ts';
import { LIMITS } from '../limits.ts';
import { readFields } from './draft-fields.ts';

const MEDIA_TYPE = /^[\w!#$&^.+-]{1,127}\/[\w!#$&^.+-]{1,127}$/;
const token = z.string().regex(/^[\w!#$&^.:+-]{1,127}$/, 'Expected one word of ASCII');

export const partList = listOf(isObject, 'body parts');

const partSchema = z.strictObject({
  partId: z.string().nullish(),
  blobId: id.nullish(),
  size: unsignedInt.nullish(),
  name: z.string().max(1000).nullish(),
  type: z.string().max(2000).nullish(),
  charset: token.nullish(),
  disposition: token.nullish(),
  cid: z.string().max(900).nullish(),
  language: z.array(token).max(30).nullish(),
  location: z.string().max(900).nullish(),
  subParts: partList.nullish(),
});

type GivenPart = z.output<typeof partSchema>;

/** The field that each property of a part sets. */
const FIELD_OF = {
  type: 'content-type',
  charset: 'content-type',
  disposition: 'content-disposition',
  cid: 'content-id',
  language: 'content-language',
  location: 'content-location',
} as const;

export class DraftParts {
  readonly #texts: Map<string, string>;
  /** Leaves that wait for the content of a blob. */
  readonly #waiting: { leaf: Leaf; blobId: string; blob?: OpenBlob }[] = [];
  #count = 0;
  #textBytes = 0;

  /** `texts` are the body values, by part id. */
  constructor(texts: Map<string, string>) {
    this.#texts = texts;
  }

  get blobIds(): string[] {
    return this.#waiting.map(({ blobId }) => blobId);
  }

  /** The part at `path` in the Email. Its blobs' content is there only after `readBlobs`. */
  add(object: JsonObject, path: string, textType = 'text/plain'): BodyPart {
    if (++this.#count > MIME_LIMITS.parts)
      throw new SetError('tooLarge', `A message can have ${MIME_LIMITS.parts} parts.`);
    const invalid = (property: string, why: string) => invalidProperties([`${path}/${property}`], why);
    const { given, fields, contentType } = readPart(object, path);
    const { partId, blobId, name, disposition, cid, charset } = given;
    const subParts = given.subParts ?? [];

    const impliedType =
      subParts.length > 0 ? 'multipart/mixed' : blobId == null ? textType : 'application/octet-stream';
    const { value: type, params } = parseParameters(contentType || impliedType);
    if (!MEDIA_TYPE.test(type)) throw invalid('type', 'Expected a media type such as text/plain.');
    const described = { type, params: { ...params, ...(charset && { charset }) }, name, disposition, cid, fields };

    if (type.startsWith('multipart/') !== subParts.length > 0)
      throw invalid('subParts', 'Only a multipart has parts, and needs them.');
    if (subParts.length > 0) {
      if (partId != null || blobId != null)
        throw invalid(partId == null ? 'blobId' : 'partId', 'A multipart has no content of its own.');
      return { ...described, subParts: subParts.map((child, index) => this.add(child, `${path}/subParts/${index}`)) };
    }
    if (blobId != null) {
      if (partId != null) throw invalid('partId', 'A part has a partId or a blobId, not both.');
      const leaf = { ...described, content: '' };
      this.#waiting.push({ leaf, blobId });
      return leaf;
    }

    const content = partId == null ? undefined : this.#texts.get(partId);
    if (content === undefined) throw invalid('partId', 'A part needs a blobId, or a partId that is in bodyValues.');
    if (charset != null) throw invalid('charset', 'The server chooses the charset of a body value.');
    if (given.size != null) throw invalid('size', 'The server works out the size of a body value.');
    this.#textBytes += content.length;
    return { ...described, content };
  }

  /** Finds the blobs, and gives the size of all content. */
  async openBlobs(call: AccountCall): Promise<number> {
    const notFound = new Set<string>();
    let bytes = 0;
    for (const each of this.#waiting) {
      const blob = await openBlob(call.api, call, resolveId(call, each.blobId));
      if (blob) each.blob = blob;
      else notFound.add(each.blobId);
      bytes += blob?.size ?? 0;
      if (bytes > LIMITS.attachmentBytes) {
        throw new SetError('tooLarge', `The attachments of an email can have ${LIMITS.attachmentBytes} bytes.`);
      }
    }
    if (notFound.size > 0) throw new SetError('blobNotFound', 'There is no such blob.', { notFound: [...notFound] });
    return bytes + this.#textBytes;
  }

  async readBlobs(): Promise<void> {
    for (const { leaf, blob } of this.#waiting) if (blob) leaf.content = await readWhole(blob);
  }
}

function readPart(object: JsonObject, path: string) {
  const { fields, sources, others } = readFields(object, `${path}/`);
  const { data: given, error } = partSchema.safeParse(others);
  if (error) {
    const names = error.issues.flatMap((issue) =>
      issue.code === 'unrecognized_keys' ? issue.keys : String(issue.path[0]),
    );
    throw invalidProperties(
      names.map((name) => `${path}/${name}`),
      describeIssues(error),
    );
  }

  const encoding = sources.get('content-transfer-encoding');
  if (encoding) throw invalidProperties([encoding], 'The server chooses the transfer encoding.');
  for (const [property, key] of Object.entries(FIELD_OF)) {
    const rival = others[property] != null && sources.get(key);
    if (rival) throw invalidProperties([`${path}/${property}`, rival], `Two properties set the field ${key}.`);
  }

  const { type = [], other = [] } = Object.groupBy(fields, ({ name }) =>
    /^content-type$/i.test(name) ? 'type' : 'other',
  );
  return { given, fields: [...other, ...fieldsOf(given)], contentType: given.type ?? asText(type[0]?.value ?? '') };
}

function fieldsOf({ language, location }: GivenPart) {
  return [
    ...(language?.length ? [rawField('Content-Language', ` ${language.join(', ')}`)] : []),
    ...(location ? [rawField('Content-Location', ` ${location}`)] : []),
  ];
}
