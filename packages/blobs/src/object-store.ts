import { join } from 'node:path';
import type { Settings } from '@postern/platform';
import { openFileStore } from './file-store.ts';

export interface ByteRange {
  start: number;
  length: number;
}

export interface StoredObject {
  name: string;
  writtenAt: Date;
}

/** Named, unchanging bytes. Every failure is `StoreUnavailable`, except reading an object that is not there. */
export interface ObjectStore {
  /** Where the objects are, without credentials. */
  readonly location: string;
  /** Resolves once the object would survive a power cut. A name is written once, and referred to only afterwards. */
  put(name: string, chunks: Buffer[]): Promise<void>;
  get(name: string, range?: ByteRange): Promise<Buffer>;
  delete(name: string): Promise<void>;
  list(folder: string): AsyncIterable<StoredObject>;
  /** Makes the folder or bucket if it is missing. */
  prepare(): Promise<void>;
  close(): void;
}

export async function openObjectStore({ s3Url, dataDir }: Pick<Settings, 's3Url' | 'dataDir'>): Promise<ObjectStore> {
  if (s3Url === undefined) return openFileStore(join(dataDir, 'objects'));
  // The SDK takes tens of megabytes, so only those who use it load it.
  const { openS3Store } = await import('./s3-store.ts');
  return openS3Store(s3Url);
}
