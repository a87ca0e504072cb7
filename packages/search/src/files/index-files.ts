/** The way to a folder of indexes. Each account's file belongs to one of a few threads. */
import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { makeFolder } from '@postern/platform';
import { accountIdOf, indexPath, removeDatabase } from './index-path.ts';
import type { Status } from './index-file.ts';
import { IndexThread } from './index-thread.ts';
import type { OpenFiles } from './open-files.ts';

type AccountCall = Exclude<keyof OpenFiles, 'closeAll'>;

export class IndexFiles {
  readonly #folder: string;
  readonly #threads: [even: IndexThread, odd: IndexThread];

  constructor(folder: string) {
    this.#folder = folder;
    this.#threads = [new IndexThread(folder), new IndexThread(folder)];
  }

  /** Throws `indexLost` if the index has to be caught up again, and `searchUnavailable` if the disk or thread fails. */
  call<Name extends AccountCall>(
    name: Name,
    args: Parameters<OpenFiles[Name]>,
    transfer: ArrayBuffer[] = [],
  ): Promise<ReturnType<OpenFiles[Name]>> {
    return this.#threadOf(args[0]).call(name, args, transfer) as Promise<ReturnType<OpenFiles[Name]>>;
  }

  /** Makes a call that nobody waits for, once the account's thread has little else of the kind to do. */
  inTurn<T>(accountId: number, call: () => Promise<T>): Promise<T> {
    return this.#threadOf(accountId).turns.spend(1, call);
  }

  /** Null if the account has no index. */
  async status(accountId: number): Promise<Status | null> {
    return existsSync(indexPath(this.#folder, accountId)) ? this.call('status', [accountId]) : null;
  }

  /** Starts the account's thread, for work that is on its way. */
  prepare(accountId: number): void {
    this.#threadOf(accountId).wake();
  }

  /** The accounts that have an index. */
  async list(): Promise<number[]> {
    await makeFolder(this.#folder);
    return (await readdir(this.#folder)).flatMap((name) => accountIdOf(name) ?? []);
  }

  async writtenAt(accountId: number): Promise<number> {
    return (await stat(indexPath(this.#folder, accountId))).mtimeMs;
  }

  /** Removes an account's index, without starting a thread for that. */
  async discard(accountId: number): Promise<void> {
    if (this.#threadOf(accountId).isRunning) await this.call('discard', [accountId]);
    else removeDatabase(indexPath(this.#folder, accountId));
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.close()));
  }

  #threadOf(accountId: number): IndexThread {
    const [even, odd] = this.#threads;
    return accountId % 2 === 0 ? even : odd;
  }
}
