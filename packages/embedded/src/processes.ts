/**
 * Ends a cluster's processes. They are known by the cluster name in their titles and never by a pid file, whose pid
 * may be a zombie's or have passed to another program.
 */
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from '@postern/platform';
import type { Folder } from './folder.ts';

/** After this long a shutdown counts as stuck. Killing loses nothing: the next start replays the log. */
const SHUTDOWN_MS = 60_000;
const FAST_SHUTDOWN = 'SIGINT';

interface Process {
  pid: number;
  title: string;
}

export async function endProcesses({ clusterName }: Folder): Promise<void> {
  const isPostmaster = ({ title }: Process): boolean => title.includes(`/postgres --cluster_name=${clusterName} `);
  const isBackend = ({ title }: Process): boolean => title.startsWith(`postgres: ${clusterName}: `);
  const deadline = Date.now() + SHUTDOWN_MS;

  for (;;) {
    const running = listProcesses().filter((entry) => isPostmaster(entry) || isBackend(entry));
    if (running.length === 0) return;

    const postmasters = running.filter(isPostmaster);
    const isOrderly = postmasters.length > 0 && Date.now() < deadline;
    for (const { pid } of isOrderly ? postmasters : running) kill(pid, isOrderly ? FAST_SHUTDOWN : 'SIGKILL');
    await sleep(20);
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

/** On Linux. One that is exiting has given up its memory, and with it its title, some time before it is a zombie. */
export function isRunning(pid: number): boolean {
  return titleOf(pid) !== '';
}

function listProcesses(): Process[] {
  if (process.platform === 'linux') {
    const pids = readdirSync('/proc').map(Number).filter(Number.isInteger);
    return pids.map((pid) => ({ pid, title: titleOf(pid) }));
  }
  const lines = execFileSync('ps', ['-axww', '-o', 'pid=,command='], { encoding: 'utf8' }).split('\n');
  return lines.map((line) => ({ pid: Number.parseInt(line, 10), title: line.replace(/^\s*\d+\s+/, '') }));
}

/** Empty for a zombie, and for a process that has just ended. */
function titleOf(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
  } catch {
    return '';
  }
}
