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
    if (postmasters.length > 0 && Date.now() < deadline) signal(postmasters, 'SIGINT'); // Fast shutdown.
    else signal(running, 'SIGKILL');
    await sleep(20);
  }
}

function signal(processes: Process[], name: NodeJS.Signals): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, name);
    } catch (error) {
      if (errorCode(error) !== 'ESRCH') throw error;
    }
  }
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
