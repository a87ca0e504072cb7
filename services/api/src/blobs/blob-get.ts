/** Blob/get (RFC 9404 §4.2). */
import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { holdingMessages } from '@postern/mailstore';
import { MethodError } from '../jmap/errors.ts';
import { accountMethod, resolveId } from '../jmap/method.ts';
import { checkGetSize, propertyNames } from '../jmap/standard-get.ts';
import { type JsonObject, orDefault, strings, unsignedInt } from '../jmap/values.ts';
import { LIMITS } from '../limits.ts';
import { openBlob, readWhole, sliceBlob } from './open-blob.ts';

/** By their names in the HTTP registry, the preferred first. */
export const DIGESTS = { 'sha-256': 'sha256', 'sha-512': 'sha512', sha: 'sha1' };

const DATA_PROPERTIES = ['data', 'data:asText', 'data:asBase64'];
const PROPERTIES = new Set([
  'id',
  'size',
  'isTruncated',
  'isEncodingProblem',
  ...DATA_PROPERTIES,
  ...Object.keys(DIGESTS).map((name) => `digest:${name}`),
]);

export const blobGet = accountMethod({
  arguments: {
    ids: strings,
    properties: orDefault(propertyNames, ['data', 'size']),
    offset: orDefault(unsignedInt, 0),
    length: unsignedInt.nullish(),
  },
  needs: 'read',
  async run(call, { ids, properties, offset, length }) {
    checkGetSize(ids.length);
    const unknown = properties.find((name) => !PROPERTIES.has(name));
    if (unknown !== undefined)
      throw new MethodError('invalidArguments', `There is no property "${unknown.slice(0, 200)}".`);
    const needsContent = properties.some((name) => /^(data|digest)/.test(name));
    const copies = DATA_PROPERTIES.filter((name) => properties.includes(name)).length;

    const list: JsonObject[] = [];
    const notFound: string[] = [];
    let bytes = 0;
    for (const id of new Set(ids.map((given) => resolveId(call, given)))) {
      const blob = await openBlob(call.api, call, id);
      if (!blob) {
        notFound.push(id);
        continue;
      }
      const range = sliceBlob(blob, offset, length ?? Infinity);
      bytes += copies * range.size;
      if (bytes > LIMITS.messageBytes) throw new MethodError('requestTooLarge', 'Ask for less, or download the blobs.');
      const describe = async () => describeContent(await readWhole(range), properties);
      list.push({
        id,
        ...(needsContent && (await holdingMessages(range.size, describe))),
        ...(offset + (length ?? 0) > blob.size && { isTruncated: true }),
        ...(properties.includes('size') && { size: blob.size }),
      });
    }
    return { list, notFound };
  },
});

function describeContent(content: Buffer, properties: string[]): JsonObject {
  const has = (name: string) => properties.includes(name);
  const isText = isUtf8(content);
  const described: JsonObject = {};
  if (has('data:asText') || (has('data') && isText)) described['data:asText'] = isText ? content.toString() : null;
  if (has('data:asBase64') || (has('data') && !isText)) described['data:asBase64'] = content.toString('base64');
  if (!isText && (has('data') || has('data:asText'))) described.isEncodingProblem = true;
  for (const [name, algorithm] of Object.entries(DIGESTS)) {
    if (has(`digest:${name}`)) described[`digest:${name}`] = hash(algorithm, content, 'base64');
  }
  return described;
}
