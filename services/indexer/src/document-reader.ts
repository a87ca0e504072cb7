/** Reads strangers' PDF and DOCX files in a process of its own, which can fail or be killed at no cost to the server. */
import { type ChildProcess, fork } from 'node:child_process';
import { describeError } from '@postern/platform';

export interface Reading {
  text: string;
  /** Why some documents were not read. */
  faults: string[];
}

/** The process sends each document's text or fault as it has it, and then that it is done. */
export type Report = { text: string } | { fault: string } | { isDone: true };

const MAX_MS = 20_000;
const IDLE_MS = 10_000;

export class DocumentReader {
  readonly #idleTimer = setTimeout(() => this.#isBusy || this.#end(), IDLE_MS).unref();
  #child: ChildProcess | undefined;
  #isBusy = false;

  /** One message at a time. What was read before a limit was met is kept. */
  async read(message: Buffer): Promise<Reading> {
    const child = (this.#child ??= this.#start());
    const reading: Reading = { text: '', faults: [] };
    const ended = Promise.withResolvers<string | null>();
    const onReport = (report: Report) => {
      if ('isDone' in report) ended.resolve(null);
      else if ('text' in report) reading.text += report.text;
      else reading.faults.push(report.fault);
    };
    const onExit = () => ended.resolve('it takes too much memory');
    const timer = setTimeout(() => ended.resolve('it takes too long'), MAX_MS);
    this.#isBusy = true;
    child.on('message', onReport).on('exit', onExit);
    child.send(message, (error) => error && ended.resolve(describeError(error)));

    const fault = await ended.promise;
    clearTimeout(timer);
    child.off('message', onReport).off('exit', onExit);
    this.#isBusy = false;
    this.#idleTimer.refresh();
    if (fault !== null) {
      reading.faults.push(fault);
      this.#end();
    }
    return reading;
  }

  async close(): Promise<void> {
    clearTimeout(this.#idleTimer);
    this.#end();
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
