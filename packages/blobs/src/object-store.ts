import { join } from 'node:path';
import type { Settings } from '@postern/platform';
import { openFileStore } from './file-store.ts';
import { withColdStore } from './tiered-store.ts';

export interface ByteRange {
  start: number;
  length: number;
}

export interface StoredObject {
  name: string;
  size: number;
  writtenAt: Date;
  isCold?: boolean;
}

/** Named, unchanging bytes. Every failure is `StoreUnavailable`, except reading an object that is not there. */
export interface ObjectStore {
  /** Where the objects are, without credentials. */
  readonly location: string;
  /** Set if old objects move to a second store. */
  readonly tiers?: { hot: ObjectStore; cold: ObjectStore; makeCold(name: string): Promise<void> };
  /** Resolves once the object would survive a power cut. A name is written once, and referred to only afterwards. */
  put(name: string, chunks: Buffer[]): Promise<void>;
  get(name: string, range?: ByteRange): Promise<Buffer>;
  delete(name: string): Promise<void>;
  list(folder: string): AsyncIterable<StoredObject>;
  /** Throws while new mail would be refused for lack of space, if the store can tell. */
  checkRoomForMail?(): void;
  /** Makes the folder or bucket if it is missing. */
  prepare(): Promise<void>;
  close(): void;
}

type Places = Pick<Settings, 's3Url' | 'dataDir'> & Partial<Pick<Settings, 'coldS3Url' | 'minFreeSpace'>>;

export async function openObjectStore({ s3Url, coldS3Url, dataDir, minFreeSpace }: Places): Promise<ObjectStore> {
  const hot = s3Url === undefined ? openFileStore(join(dataDir, 'objects'), minFreeSpace) : await openBucket(s3Url);
  return coldS3Url === undefined ? hot : withColdStore(hot, await openBucket(coldS3Url));
}

/** The SDK takes tens of megabytes, so only those who use it load it. */
async function openBucket(url: string): Promise<ObjectStore> {
  const { openS3Store } = await import('./s3-store.ts');
  return openS3Store(url);
}
