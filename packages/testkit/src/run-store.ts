/** Runs one store's program for a test: it can be stopped and started again, and never outlives the test run. */
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Store extends AsyncDisposable {
  url: string;
  /** Resolves once the program has ended. Pass `SIGKILL` for a crash. The data stays until disposal. */
  stop(signal?: NodeJS.Signals): Promise<void>;
  /** Starts it again, on the same port and data. */
  start(): Promise<void>;
}

export interface StoreProgram {
  url: string;
  directory: string;
  command: [string, string[]];
  env?: Record<string, string>;
  stopSignal: NodeJS.Signals;
  /** Its workers do not always follow it, so it gets a process group, and signals go to all of that. */
  hasWorkers?: boolean;
  isReady(output: string): boolean | Promise<boolean>;
}

const START_MS = 90_000;

export async function runStore(program: StoreProgram): Promise<Store> {
  let running: { child: ChildProcess; closed: Promise<unknown> } | undefined;

  async function start(): Promise<void> {
    if (running) return;
    const env = { PATH: process.env.PATH, HOME: program.directory, LC_ALL: 'C', ...program.env };
    const child = spawn(...program.command, {
      cwd: '/',
      env,
      detached: program.hasWorkers,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    let output = '';
    const record = (text: unknown): void => {
      output = (output + String(text)).slice(-8000);
    };
    child.stdout.on('data', record);
    child.stderr.on('data', record);
    running = { child, closed: once(child, 'close').catch(record) };

    const deadline = Date.now() + START_MS;
    while (!(await program.isReady(output))) {
      if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
        await stop('SIGKILL');
        throw new Error(`${program.command.flat().join(' ')} did not start. "npm test" installs it.\n${output}`);
      }
      await sleep(20);
    }
  }

  async function stop(signal = program.stopSignal): Promise<void> {
    const { pid, exitCode, signalCode } = running?.child ?? {};
    if (pid && exitCode === null && signalCode === null) process.kill(program.hasWorkers ? -pid : pid, signal);
    await running?.closed;
    running = undefined;
  }

  async function dispose(): Promise<void> {
    await stop();
    await rm(program.directory, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    await start();
  } catch (error) {
    await dispose();
    throw error;
  }
  return { url: program.url, start, stop, [Symbol.asyncDispose]: dispose };
}

/** On Linux the kernel ends the program when the test's process dies, however it dies. */
export function tiedToUs(program: string, args: string[], signal = 'KILL'): [string, string[]] {
  return process.platform === 'linux' ? ['setpriv', [`--pdeathsig=${signal}`, program, ...args]] : [program, args];
}
