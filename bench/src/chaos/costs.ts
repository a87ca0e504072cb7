/** What the cluster has used so far, by kind of container and all three zones together. Valid while none has been killed. */
import { readFileSync } from 'node:fs';
import type { Cluster } from './cluster.ts';
import { ignoringExit } from './container.ts';
import { askPostgres, whole } from './stores.ts';

const KINDS = ['edge', 'worker', 'reader', 'postgres', 'minio', 'valkey', 'sentinel', 'etcd'];
const TICK_MICROSECONDS = 10_000;

export type Costs = Map<string, number>;

export async function measureCosts(cluster: Cluster): Promise<Costs> {
  const costs: Costs = new Map();
  const [primary] = await whole(cluster, 'postgres');
  const cpuOf = (pids: number[]) => pids.reduce((sum, pid) => sum + ticksOf(pid), 0) * TICK_MICROSECONDS;
  for (const kind of KINDS) costs.set(`µs in ${kind}`, cpuOf(cluster.ofKind(kind).flatMap((node) => node.processes())));
  costs.set('µs of those in the primary', cpuOf(primary?.processes() ?? []));

  const ask = (query: string) => askPostgres(cluster, query);
  costs.set('bytes of write-ahead log', await ask(`select pg_current_wal_lsn() - '0/0'`));
  costs.set('bytes of rows', await ask('select sum(pg_database_size(oid)) from pg_database'));
  return costs;
}

export function describeCosts(before: Costs, after: Costs, messages: number): string {
  const each = [...after].map(([name, value]) => `${Math.round((value - (before.get(name) ?? 0)) / messages)} ${name}`);
  return `a message cost ${each.join(', ')}`;
}

/** With those of its children that have ended; see proc_pid_stat(5). */
function ticksOf(pid: number): number {
  const stat = ignoringExit(() => readFileSync(`/proc/${pid}/stat`, 'utf8')) ?? '';
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0);
}
