/** The index files that one thread works on, of which a bounded number are open. */
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { threadId } from 'node:worker_threads';
import type { Hits } from '@postern/mailstore';
import { LRUCache } from 'lru-cache';
import type { Fragment, IndexFilter } from '../filter.ts';
import type { Candidates } from '../indexer.ts';
import { indexPath, removeDatabase } from './index-path.ts';
import { type Batch, IndexFile, type Position, type Status, TABLES } from './index-file.ts';
import { matchFilter } from './match-filter.ts';
import { matchFragment } from './match-fragment.ts';

/** Each takes two descriptors. */
const MAX_OPEN = 64;
/** Many accounts share the thread. */
const MAX_QUERY_MS = 15_000;
const MAX_CACHED_BYTES = 48 * 2 ** 20;

/** SQLite's codes for trouble that is the machine's and not the file's: busy, locked, memory, read-only, I/O, full, open. */
const MACHINE_FAULTS = new Set([5, 6, 7, 8, 10, 13, 14]);

/** The index is not what the caller took it to be. It has to be caught up again, perhaps from nothing. */
class IndexLost extends Error {
  readonly code = 'indexLost';
}

export class OpenFiles {
  readonly #folder: string;
  readonly #open = new LRUCache<number, IndexFile>({ max: MAX_OPEN, dispose: (file) => file.close() });
  #emptyFile: Buffer | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Null if the account has no index. */
  status(accountId: number): Status | null {
    if (!this.#open.has(accountId) && !existsSync(indexPath(this.#folder, accountId))) return null;
    return this.#use(accountId, (file) => file.status());
  }

  apply(accountId: number, batch: Batch): Status {
    if (batch.afterKey === 0) this.discard(accountId);
    return this.#use(accountId, (file) => {
      if (file.position.lastKey !== batch.afterKey) throw new IndexLost('The index was replaced while it was written.');
      file.apply(batch);
      return file.status();
    });
  }

  addExtracted(accountId: number, key: number, message: Uint8Array, extracted: string): void {
    if (this.status(accountId)) this.#use(accountId, (file) => file.addExtracted(key, message, extracted));
  }

  merge(accountId: number): boolean {
    return this.status(accountId)?.needsMerging === true && this.#use(accountId, (file) => file.merge());
  }

  find(accountId: number, reached: Position, filter: IndexFilter): Hits {
    return this.#read(accountId, reached, (file) => file.roster.hits(matchFilter(file, filter)));
  }

  findFragment(accountId: number, reached: Position, fragment: Fragment): Candidates {
    return this.#read(accountId, reached, (file) => matchFragment(file, fragment));
  }

  discard(accountId: number): void {
    this.#open.delete(accountId);
    removeDatabase(indexPath(this.#folder, accountId));
  }

  closeAll(): void {
    this.#open.clear();
  }

  #read<T>(accountId: number, { epoch, lastKey }: Position, read: (file: IndexFile) => T): T {
    return this.#use(accountId, (file) => {
      if (file.position.epoch !== epoch || file.position.lastKey < lastKey)
        throw new IndexLost('The index was replaced.');
      return read(file);
    });
  }

  #use<T>(accountId: number, work: (file: IndexFile) => T): T {
    let file = this.#open.get(accountId);
    try {
      file ??= this.#openFile(accountId);
      file.deadline = performance.now() + MAX_QUERY_MS;
      const result = work(file);
      this.#trim();
      return result;
    } catch (error) {
      if (!(error instanceof Error) || error instanceof IndexLost) throw error;
      this.#open.delete(accountId);
      const isDamage = !isMachineFault(error) && (!file || 'errcode' in error);
      if (!isDamage) throw error;
      this.discard(accountId);
      throw new IndexLost(`The index was damaged or out of date: ${error.message}`);
    }
  }

  #openFile(accountId: number): IndexFile {
    const path = indexPath(this.#folder, accountId);
    if (!existsSync(path)) {
      removeDatabase(path);
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      this.#emptyFile ??= makeEmptyFile(this.#folder);
      writeFileSync(`${path}.new`, this.#emptyFile, { mode: 0o600 });
      renameSync(`${path}.new`, path);
    }
    const file = new IndexFile(path);
    this.#open.set(accountId, file);
    return file;
  }

  #trim(): void {
    const bytesOf = ({ roster, vocabulary }: IndexFile) => roster.bytes + vocabulary.bytes;
    const total = () => this.#open.values().reduce((sum, file) => sum + bytesOf(file), 0);
    while (this.#open.size > 1 && total() > MAX_CACHED_BYTES) this.#open.pop();
  }
}

/** Copying an empty index is several times cheaper than creating its tables. */
function makeEmptyFile(folder: string): Buffer {
  const path = join(folder, `empty-${threadId}`);
  removeDatabase(path);
  const database = new DatabaseSync(path);
  database.exec(`pragma synchronous = off; ${TABLES}; pragma journal_mode = wal`);
  database.close();
  const bytes = readFileSync(path);
  rmSync(path);
  return bytes;
}

function isMachineFault(error: Error): boolean {
  return 'syscall' in error || ('errcode' in error && MACHINE_FAULTS.has(Number(error.errcode) & 0xff));
}
