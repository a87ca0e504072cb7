import {
  CreateBucketCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  HeadBucketCommand,
  NoSuchKey,
  NotFound,
  paginateListObjectsV2,
  PutObjectCommand,
  S3Client,
} from '@aws-sdk/client-s3';
import { StoreUnavailable } from '@postern/platform';
import { MissingObject } from './missing-object.ts';
import type { ObjectStore } from './object-store.ts';

/** Objects in S3 or MinIO, at `https://KEY:SECRET@host/bucket?region=…`. Without a key, the SDK finds the machine's own. */
export function openS3Store(address: string): ObjectStore {
  const url = new URL(address);
  const [Bucket = '', ...folders] = url.pathname.split('/').filter(Boolean);
  const prefix = folders.map((folder) => `${folder}/`).join('');
  const credentials = {
    accessKeyId: decodeURIComponent(url.username),
    secretAccessKey: decodeURIComponent(url.password),
  };
  const client = new S3Client({
    endpoint: url.origin,
    region: url.searchParams.get('region') ?? 'us-east-1',
    forcePathStyle: true,
    ...(url.username && { credentials }),
    // The signature covers a hash of what is sent, and what is read is authenticated when it is decrypted.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: { connectionTimeout: 5000, socketTimeout: 20_000 },
  });

  return {
    location: `s3:${Bucket}/${prefix}`,
    close: () => client.destroy(),

    async prepare() {
      try {
        await client.send(new HeadBucketCommand({ Bucket }));
      } catch (error) {
        if (!(error instanceof NotFound)) unavailable(error);
        await client.send(new CreateBucketCommand({ Bucket })).catch(unavailable);
      }
    },

    async put(name, chunks) {
      await client
        .send(new PutObjectCommand({ Bucket, Key: prefix + name, Body: Buffer.concat(chunks) }))
        .catch(unavailable);
    },

    async get(name, range) {
      const Range = range && `bytes=${range.start}-${range.start + range.length - 1}`;
      try {
        const { Body } = await client.send(new GetObjectCommand({ Bucket, Key: prefix + name, Range }));
        const bytes = (await Body?.transformToByteArray()) ?? new Uint8Array();
        return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      } catch (error) {
        if (error instanceof NoSuchKey) throw new MissingObject(name);
        return unavailable(error);
      }
    },

    async delete(name) {
      await client.send(new DeleteObjectCommand({ Bucket, Key: prefix + name })).catch(unavailable);
    },

    async *list(folder) {
      for await (const page of paginateListObjectsV2({ client }, { Bucket, Prefix: `${prefix}${folder}/` })) {
        for (const { Key, LastModified, Size = 0 } of page.Contents ?? []) {
          if (Key && LastModified) yield { name: Key.slice(prefix.length), size: Size, writtenAt: LastModified };
        }
      }
    },
  };
}

function unavailable(error: unknown): never {
  throw new StoreUnavailable('blob store', error);
}
