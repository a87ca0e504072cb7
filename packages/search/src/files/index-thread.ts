/** One thread that does SQLite's blocking work, and lives only while it is needed. thread.ts is its other side. */
import { Worker } from 'node:worker_threads';
import { Budget, describeError, PosternError } from '@postern/platform';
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

export class IndexThread {
  /** Little background work is handed over at once, so that a query does not queue behind much. */
  readonly turns = new Budget(2);
  readonly #folder: string;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  readonly #idleTimer = setTimeout(() => void this.#rest(), IDLE_MS).unref();
  #worker: Worker | undefined;
  #lastId = 0;

  constructor(folder: string) {
    this.#folder = folder;
  }

  get isRunning(): boolean {
    return this.#worker !== undefined;
  }

  call(name: keyof OpenFiles, args: unknown[], transfer: ArrayBuffer[] = []): Promise<unknown> {
    const id = ++this.#lastId;
    const reply = Promise.withResolvers<unknown>();
    this.#waiting.set(id, reply);
    this.wake().postMessage({ id, name, args } satisfies Request, transfer);
    return reply.promise;
  }

  wake(): Worker {
    this.#idleTimer.refresh();
    return (this.#worker ??= this.#start());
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
