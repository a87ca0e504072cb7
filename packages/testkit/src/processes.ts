/** Other processes, any of which may end between two looks. */
import { readFileSync } from 'node:fs';
import { errorCode } from '@postern/platform';

/** One that is exiting has given up its memory, and with it its command line, some time before it is a zombie. */
export function isRunning(pid: number): boolean {
  try {
    return readFileSync(`/proc/${pid}/cmdline`).length > 0;
  } catch {
    return false;
  }
}

/** Does nothing if the process has ended. */
export function kill(pid: number, signal: NodeJS.Signals = 'SIGKILL'): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (errorCode(error) !== 'ESRCH') throw error;
  }
}
