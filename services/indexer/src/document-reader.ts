/** Reads strangers' PDF and DOCX files in a process of its own, which can fail or be killed at no cost to the server. */
import { type ChildProcess, fork } from 'node:child_process';

export interface Reading {
  text: string;
  /** Why some documents were not read. */
  faults: string[];
}

/** The process sends each document's text or fault as it has it, and then that it is done. */
export type Report = { text: string } | { fault: string } | { isDone: true };

const MAX_MS = 20_000;
const IDLE_MS = 10_000;
const TOO_LARGE = 'it takes too much memory';
/** Ctrl-C and service managers signal every process of the server at once. */
const STOP_SIGNALS = new Set<string | null>(['SIGINT', 'SIGTERM', 'SIGHUP']);

export class DocumentReader {
  readonly #idleTimer = setTimeout(() => this.#isBusy || this.#end(), IDLE_MS).unref();
  #child: ChildProcess | undefined;
  #isBusy = false;

  /** One message at a time. What was read before a limit was met is kept. Rejects if the fault is not the message's. */
  async read(message: Buffer): Promise<Reading> {
    const isUsed = this.#child !== undefined;
    const reading = await this.#readOnce(message);
    // The memory may have been taken by earlier messages.
    return isUsed && reading.faults.includes(TOO_LARGE) ? this.#readOnce(message) : reading;
  }

  async close(): Promise<void> {
    clearTimeout(this.#idleTimer);
    this.#end();
  }

  async #readOnce(message: Buffer): Promise<Reading> {
    const child = (this.#child ??= this.#start());
    const reading: Reading = { text: '', faults: [] };
    const ended = Promise.withResolvers<string | null>();
    const onReport = (report: Report) => {
      if ('isDone' in report) ended.resolve(null);
      else if ('text' in report) reading.text += report.text;
      else reading.faults.push(report.fault);
    };
    const onExit = (_code: unknown, signal: string | null) => {
      if (STOP_SIGNALS.has(signal)) ended.reject(new Error(`The reader of documents was stopped by ${signal}.`));
      else ended.resolve(TOO_LARGE);
    };
    const timer = setTimeout(() => ended.resolve('it takes too long'), MAX_MS);
    this.#isBusy = true;
    child.on('message', onReport).on('exit', onExit).on('error', ended.reject);
    child.send(message);
    try {
      const fault = await ended.promise;
      if (fault === null) return reading;
      this.#end();
      return { ...reading, faults: [...reading.faults, fault] };
    } finally {
      clearTimeout(timer);
      child.off('message', onReport).off('exit', onExit).off('error', ended.reject);
      this.#isBusy = false;
      this.#idleTimer.refresh();
    }
  }

  #start(): ChildProcess {
    const child = fork(new URL('./documents/process.ts', import.meta.url), {
      execArgv: [],
      env: {}, // The server's settings hold passwords.
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      serialization: 'advanced',
    });
    const forget = () => {
      if (this.#child === child) this.#child = undefined;
    };
    return child.on('error', forget).on('exit', forget);
  }

  #end(): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }
}
