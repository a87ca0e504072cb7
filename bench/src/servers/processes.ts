/** What a server's whole process tree costs, read from Linux's /proc and by strace. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Server } from './server.ts';

const SYNC_CALLS = ['fsync', 'fdatasync', 'syncfs', 'msync'];

/** Proportional set size in MB: a page that processes share is counted once. */
export async function memoryOf(server: Server): Promise<number> {
  const sizes = await Promise.all((await pidsOf(server)).map((pid) => fieldOf(pid, 'smaps_rollup', 'Pss')));
  return Math.round((sizes.reduce((sum, size) => sum + size, 0) * 1024) / 1e6);
}

/** A sample costs the kernel tens of milliseconds, so work that is also timed must be sampled seldom. */
export async function peakMemoryDuring(server: Server, work: () => Promise<unknown>, sampleMs = 100): Promise<number> {
  const finished = work().then(() => true);
  let peak = 0;
  while (!(await Promise.race([finished, sleep(sampleMs, false)]))) peak = Math.max(peak, await memoryOf(server));
  return Math.max(peak, await memoryOf(server));
}

/** Microseconds of processor time, from the kernel's ticks of 10 ms. Processes that have ended count with their parents. */
export async function cpuTimeOf(server: Server): Promise<number> {
  const stats = await Promise.all(
    (await pidsOf(server)).map((pid) => readFile(`/proc/${pid}/stat`, 'utf8').catch(() => '')),
  );
  const ticks = stats.flatMap((stat) =>
    stat
      .slice(stat.lastIndexOf(') ') + 2)
      .split(' ')
      .slice(11, 15),
  );
  return 10_000 * ticks.reduce((sum, count) => sum + Number(count), 0);
}

export async function syncsDuring(server: Server, work: () => Promise<unknown>): Promise<number> {
  const output = join(server.directory, 'syncs.txt');
  const pids = await pidsOf(server);
  const args = ['-f', '-qq', '-o', output, '-e', `trace=${SYNC_CALLS.join(',')}`, '-p', pids.join(',')];
  const strace = spawn('strace', args, { stdio: ['ignore', 'ignore', 'inherit'] });
  const exited = once(strace, 'exit');
  try {
    for (const pid of pids) {
      while ((await fieldOf(pid, 'status', 'TracerPid')) === 0 && (await fieldOf(pid, 'status', 'VmRSS')) > 0) {
        if (strace.exitCode !== null) throw new Error('strace could not attach.');
        await sleep(10);
      }
    }
    await work();
  } finally {
    strace.kill();
    await exited;
  }
  return (await readFile(output, 'utf8')).match(/^\d+ +\w*sync\w*\(/gm)?.length ?? 0;
}

async function pidsOf(server: Server): Promise<number[]> {
  const all = (await readdir('/proc')).map(Number).filter(Number.isInteger);
  const parents = await Promise.all(all.map((pid) => fieldOf(pid, 'status', 'PPid')));
  const tree = server.roots();
  for (const parent of tree) tree.push(...all.filter((_, index) => parents[index] === parent));
  return tree;
}

/** Zero for a process that has ended. */
async function fieldOf(pid: number, file: string, name: string): Promise<number> {
  const text = await readFile(`/proc/${pid}/${file}`, 'utf8').catch(() => '');
  return Number(new RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(text)?.[1] ?? 0);
}
