import { randomInt } from 'node:crypto';
import {
  BucketAlreadyOwnedByYou,
  CreateBucketCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  HeadBucketCommand,
  ListObjectsV2Command,
  type ListObjectsV2CommandInput,
  NoSuchKey,
  NotFound,
  PutObjectCommand,
  S3Client,
} from '@aws-sdk/client-s3';
import { Budget, splitHostList, StoreUnavailable } from '@postern/platform';
import { MissingObject } from './missing-object.ts';
import type { ObjectStore } from './object-store.ts';

/** As many as the SDK has sockets. It would count a further request's wait for one as an endpoint's failure to connect. */
const REQUESTS = 50;
const PATIENCE = { store: 'blob store', ms: 30_000 };

/** With other endpoints to turn to, one that is silent is soon left. */
const AMONG_ENDPOINTS = { maxAttempts: 1, requestHandler: { connectionTimeout: 1500, socketTimeout: 5000 } };

/**
 * Objects in S3 or MinIO, at `https://KEY:SECRET@host/bucket?region=…`. Without a key, the SDK finds the machine's own.
 * Several hosts, separated by commas, are endpoints of one store.
 */
export function openS3Store(address: string): ObjectStore {
  const urls = splitHostList(address).map((each) => new URL(each));
  const [Bucket = '', ...folders] = urls[0]?.pathname.split('/').filter(Boolean) ?? [];
  const prefix = folders.map((folder) => `${folder}/`).join('');
  const clients = urls.map((url) => clientFor(url, urls.length > 1));
  let preferred = randomInt(clients.length);
  const turns = new Budget(REQUESTS, PATIENCE);
  const ask = <T>(request: (client: S3Client) => Promise<T>) => turns.spend(1, () => askEach(request));

  /** Asks the endpoint that last answered, and then each of the others. Every request may be repeated. */
  async function askEach<T>(request: (client: S3Client) => Promise<T>): Promise<T> {
    let failure: unknown;
    for (const client of [...clients.slice(preferred), ...clients.slice(0, preferred)]) {
      try {
        const answer = await request(client);
        preferred = clients.indexOf(client);
        return answer;
      } catch (error) {
        if (error instanceof MissingObject) throw error;
        failure = error;
      }
    }
    throw new StoreUnavailable('blob store', failure);
  }

  return {
    location: `s3:${Bucket}/${prefix}`,
    close: () => clients.forEach((client) => client.destroy()),

    prepare: () =>
      ask(async (client) => {
        try {
          await client.send(new HeadBucketCommand({ Bucket }));
        } catch (error) {
          if (!(error instanceof NotFound)) throw error;
          await client.send(new CreateBucketCommand({ Bucket })).catch(unlessOurs);
        }
      }),

    async put(name, chunks) {
      const Body = Buffer.concat(chunks);
      await ask((client) => client.send(new PutObjectCommand({ Bucket, Key: prefix + name, Body })));
    },

    get: (name, range) =>
      ask(async (client) => {
        const Range = range && `bytes=${range.start}-${range.start + range.length - 1}`;
        try {
          const { Body } = await client.send(new GetObjectCommand({ Bucket, Key: prefix + name, Range }));
          const bytes = (await Body?.transformToByteArray()) ?? new Uint8Array();
          return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
        } catch (error) {
          throw error instanceof NoSuchKey ? new MissingObject(name) : error;
        }
      }),

    async delete(name) {
      await ask((client) => client.send(new DeleteObjectCommand({ Bucket, Key: prefix + name })));
    },

    async *list(folder) {
      const wanted: ListObjectsV2CommandInput = { Bucket, Prefix: `${prefix}${folder}/` };
      do {
        const page = await ask((client) => client.send(new ListObjectsV2Command({ ...wanted })));
        for (const { Key, LastModified, Size = 0 } of page.Contents ?? []) {
          if (Key && LastModified) yield { name: Key.slice(prefix.length), size: Size, writtenAt: LastModified };
        }
        wanted.ContinuationToken = page.NextContinuationToken;
      } while (wanted.ContinuationToken);
    },
  };
}

function clientFor(url: URL, isOneOfSeveral: boolean): S3Client {
  const credentials = {
    accessKeyId: decodeURIComponent(url.username),
    secretAccessKey: decodeURIComponent(url.password),
  };
  return new S3Client({
    endpoint: url.origin,
    region: url.searchParams.get('region') ?? 'us-east-1',
    forcePathStyle: true,
    ...(url.username && { credentials }),
    // The signature covers a hash of what is sent, and what is read is authenticated when it is decrypted.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    // For 2 MB and more, the SDK would open a new connection each time, and wait up to 6 s for "100 Continue".
    expectContinueHeader: false,
    requestHandler: { connectionTimeout: 5000, socketTimeout: 20_000 },
    ...(isOneOfSeveral && AMONG_ENDPOINTS),
  });
}

/** Nodes that start together race to make the bucket. */
function unlessOurs(error: unknown): void {
  if (!(error instanceof BucketAlreadyOwnedByYou)) throw error;
}
