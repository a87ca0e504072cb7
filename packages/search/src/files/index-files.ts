/** The way to a folder of indexes. SQLite blocks, so the work is done on a thread, which lives only while it is needed. */
import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import { describeError, makeFolder, PosternError } from '@postern/platform';
import { accountIdOf, indexPath, removeDatabase } from './index-path.ts';
import type { Status } from './index-file.ts';
import type { OpenFiles } from './open-files.ts';

export interface Request {
  id: number;
  name: keyof OpenFiles;
  args: unknown[];
}

export interface Reply {
  id: number;
  result?: unknown;
  failure?: { isLost: boolean; message: string };
}

const IDLE_MS = 120_000;

export class IndexFiles {
  readonly #folder: string;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  readonly #idleTimer = setTimeout(() => void this.#rest(), IDLE_MS).unref();
  #worker: Worker | undefined;
  #lastId = 0;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Throws `indexLost` if the index has to be caught up again, and `searchUnavailable` if the disk or thread fails. */
  call<Name extends keyof OpenFiles>(
    name: Name,
    args: Parameters<OpenFiles[Name]>,
    transfer: ArrayBuffer[] = [],
  ): Promise<ReturnType<OpenFiles[Name]>> {
    const id = ++this.#lastId;
    const reply = Promise.withResolvers<unknown>();
    this.#waiting.set(id, reply);
    this.#wake().postMessage({ id, name, args } satisfies Request, transfer);
    return reply.promise as Promise<ReturnType<OpenFiles[Name]>>;
  }

  /** Null if the account has no index. */
  async status(accountId: number): Promise<Status | null> {
    return existsSync(indexPath(this.#folder, accountId)) ? this.call('status', [accountId]) : null;
  }

  /** Starts the thread, for work that is on its way. */
  prepare(): void {
    this.#wake();
  }

  /** The accounts that have an index. */
  async list(): Promise<number[]> {
    await makeFolder(this.#folder);
    return (await readdir(this.#folder)).flatMap((name) => accountIdOf(name) ?? []);
  }

  async writtenAt(accountId: number): Promise<number> {
    return (await stat(indexPath(this.#folder, accountId))).mtimeMs;
  }

  /** Removes an account's index, without starting the thread for that. */
  async discard(accountId: number): Promise<void> {
    if (this.#worker) await this.call('discard', [accountId]);
    else removeDatabase(indexPath(this.#folder, accountId));
  }

  async close(): Promise<void> {
    await this.#rest();
    clearTimeout(this.#idleTimer);
    await this.#worker?.terminate();
  }

  /** Closes the files, and ends the thread unless work has come meanwhile. */
  async #rest(): Promise<void> {
    if (!this.#worker) return;
    await this.call('closeAll', []).catch(() => {});
    if (this.#waiting.size > 0) return;
    const worker = this.#worker;
    this.#worker = undefined;
    await worker?.terminate();
  }

  #wake(): Worker {
    this.#idleTimer.refresh();
    return (this.#worker ??= this.#start());
  }

  #start(): Worker {
    const options = { workerData: this.#folder, resourceLimits: { maxYoungGenerationSizeMb: 12 } };
    const worker = new Worker(new URL('./thread.ts', import.meta.url), options);
    const fail = (error: unknown) => {
      if (this.#worker !== worker) return;
      this.#worker = undefined;
      for (const id of this.#waiting.keys())
        this.#settle({ id, failure: { isLost: false, message: describeError(error) } });
    };
    return worker
      .on('message', (reply: Reply) => this.#settle(reply))
      .on('error', fail)
      .on('exit', () => fail('its thread ended'));
  }

  #settle({ id, result, failure }: Reply): void {
    const reply = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (!failure) reply?.resolve(result);
    else if (failure.isLost) reply?.reject(new PosternError('indexLost', failure.message));
    else reply?.reject(new PosternError('searchUnavailable', `The search index gave no answer: ${failure.message}`));
  }
}
