import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

/** Runs a line of sh, whose `$1`, `$2`… are `args`, and resolves with what it prints. */
export async function sh(script: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)('sh', ['-ec', script, 'sh', ...args], { maxBuffer: 256 << 20 })).stdout;
}

/** Generous, since a wait that runs out fails the run. */
const PATIENCE_MS = 180_000;

/** Asks until the answer is truthy. A failure counts as "not yet". */
export async function until<T>(what: string, ask: () => T | Promise<T>): Promise<NonNullable<T>> {
  let cause: unknown;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(250)) {
    try {
      const answer = await ask();
      if (answer) return answer;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Waited ${PATIENCE_MS / 1000} s for ${what}.`, { cause });
}
