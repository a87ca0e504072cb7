/** Blob/upload (RFC 9404 §4.1): a blob from text, base64 and stretches of other blobs. */
import { z } from 'zod';
import { invalidProperties, SetError } from '../jmap/errors.ts';
import { type AccountCall, accountMethod, resolveId } from '../jmap/method.ts';
import { parseRecord } from '../jmap/patch.ts';
import { applyEach, checkRecordCount } from '../jmap/standard-set.ts';
import { entriesOf, id, isObject, type JsonObject, listOf, unsignedInt } from '../jmap/values.ts';
import { CORE_LIMITS, LIMITS } from '../limits.ts';
import { heldBlob, type OpenBlob, openBlob, sliceBlob } from './open-blob.ts';
import { storeUpload, uploadAllowance } from './store-upload.ts';

const uploadSchema = z.strictObject({ data: listOf(isObject, 'data sources'), type: z.string().nullish() });

const sourceSchema = z.union([
  z.strictObject({ 'data:asText': z.string().refine((text) => text.isWellFormed()) }),
  z.strictObject({
    'data:asBase64': z.string().refine((text) => text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text)),
  }),
  z.strictObject({ blobId: id, offset: unsignedInt.optional(), length: unsignedInt.optional() }),
]);

export const blobUpload = accountMethod({
  arguments: { create: entriesOf(isObject, 'objects') },
  needs: 'write',
  async run(call, { create }) {
    checkRecordCount(create.length);
    const allow = uploadAllowance();
    const { done, refused } = await applyEach(create, async (creationId, record) => {
      const { data, type } = parseRecord(uploadSchema, record);
      if (data.length > LIMITS.dataSources)
        throw new SetError('tooLarge', `A blob can have ${LIMITS.dataSources} sources.`);
      const sources: OpenBlob[] = [];
      let size = 0;
      for (const given of data) {
        const source = await openSource(call, given);
        sources.push(source);
        size += source.size;
        if (size > CORE_LIMITS.maxSizeUpload) throw new SetError('tooLarge', 'The blob is larger than maxSizeBlobSet.');
      }
      allow(size);
      const { blobId } = await storeUpload(call.api, call, concatenate(sources));
      call.createdIds.set(creationId, blobId);
      return { id: blobId, type: type ?? 'application/octet-stream', size };
    });
    return { created: done, notCreated: refused };
  },
});

async function openSource(call: AccountCall, given: JsonObject): Promise<OpenBlob> {
  const invalid = (why: string) => invalidProperties(['data'], why);
  const { data: source } = sourceSchema.safeParse(
    Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)),
  );
  if (!source) throw invalid('A source is one of data:asText in valid Unicode, data:asBase64, and a blobId.');
  if ('data:asText' in source) return heldBlob(Buffer.from(source['data:asText']));
  if ('data:asBase64' in source) return heldBlob(Buffer.from(source['data:asBase64'], 'base64'));

  const blob = await openBlob(call.api, call, resolveId(call, source.blobId));
  if (!blob) throw invalid('There is no such blob.');
  const { offset = 0, length = blob.size - offset } = source;
  if (length < 0 || offset + length > blob.size) throw invalid('The range goes past the end of its blob.');
  return sliceBlob(blob, offset, length);
}

async function* concatenate(sources: OpenBlob[]): AsyncGenerator<Buffer> {
  for (const source of sources) yield* source.read();
}
