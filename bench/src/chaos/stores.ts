/** Asks the stores which node leads, and waits until each could lose a node again. */
import { setTimeout as sleep } from 'node:timers/promises';
import { converse } from '../clients/converse.ts';
import { type Cluster, get } from './cluster.ts';
import type { Container } from './container.ts';
import { sh, until } from './shell.ts';

export const STORES = ['postgres', 'valkey', 'minio'] as const;
export type Store = (typeof STORES)[number];

interface PatroniNode {
  role: string;
  replication?: { state: string; application_name: string }[];
}

interface PatroniCluster {
  members: { name: string; role: string }[];
}

/** Resolves, once the store is whole, with its primary and then its other nodes. For MinIO all are alike. */
export function whole(cluster: Cluster, store: Store): Promise<Container[]> {
  const look = { postgres: lookAtPostgres, valkey: lookAtValkey, minio: healMinio }[store];
  return until(`${store} to be whole`, () => look(cluster));
}

/** The number that a query gives in the main database. */
export async function askPostgres(cluster: Cluster, query: string): Promise<number> {
  const hosts = cluster.ofKind('postgres').map(({ name }) => name);
  const url = `postgres://postgres:${await cluster.secret('superuser')}@${hosts.join()}/postern?target_session_attrs=primary`;
  return Number(await until(query, () => sh('psql "$1" --tuples-only --command "$2"', url, query)));
}

/** The primary, the synchronous standby, and the other standby. */
async function lookAtPostgres(cluster: Cluster): Promise<Container[] | undefined> {
  await Promise.all(cluster.ofKind('etcd').map(({ name }) => get(`http://${name}:2379/health`)));
  const { members } = JSON.parse(await get('http://postgres-a:8008/cluster')) as PatroniCluster;
  const nodes = ['leader', 'sync_standby', 'replica'].map((wanted) => {
    return cluster.get(members.find(({ role }) => role === wanted)?.name ?? wanted);
  });
  const { replication = [] } = JSON.parse(await get(`http://${nodes[0]?.name}:8008/primary`)) as PatroniNode;
  const isStreamedTo = ({ name }: Container) =>
    replication.some((standby) => standby.application_name === name && standby.state === 'streaming');
  return nodes.slice(1).every(isStreamedTo) ? nodes : undefined;
}

async function lookAtValkey(cluster: Cluster): Promise<Container[] | undefined> {
  const password = await cluster.secret('valkey');
  async function info({ name }: Container, port: number, section: string): Promise<string> {
    const { socket, until } = converse({ host: name, port, timeoutMs: 2000 });
    socket.write(`AUTH ${password}\r\nINFO ${section}\r\n`);
    return until(/\r\n\r\n/).finally(() => socket.destroy());
  }
  const views = await Promise.all(cluster.ofKind('sentinel').map((sentinel) => info(sentinel, 26_379, 'sentinel')));
  const nodes = cluster.ofKind('valkey');
  const primary = nodes.find(({ address }) =>
    views.every((view) => view.includes(`status=ok,address=${address}:6379,slaves=2,sentinels=3`)),
  );
  if (!primary || views.some((view) => view.includes('sentinel_tilt:1'))) return undefined;
  const replicas = (await info(primary, 6379, 'replication')).match(/state=online/g);
  return replicas?.length === 2 ? [primary, ...nodes.filter((node) => node !== primary)] : undefined;
}

/**
 * What was written while a node was away is on two drives only, and MinIO's scanner takes its time. So this does what
 * docs/cluster.md asks of the operator, for the objects that need it.
 */
async function healMinio(cluster: Cluster): Promise<Container[] | undefined> {
  const nodes = cluster.ofKind('minio');
  await Promise.all(nodes.map(({ name }) => get(`http://${name}:9000/minio/health/cluster`)));
  const alias = `http://postern:${await cluster.secret('minio')}@minio-a:9000`;
  const mc = (command: string) => sh(`MC_HOST_it="$1" mc --config-dir /run/mc --json ${command}`, alias);
  const drives = (await mc('admin info it')).match(/"state": ?"ok"/g);
  if (drives?.length !== nodes.length) return undefined;
  if ((await countPartial(nodes)) === 0) return nodes;
  await mc('admin heal --recursive --force it/postern');
  return (await countPartial(nodes)) <= 3 ? nodes : undefined;
}

/** Looks twice, so as not to count what is being written or deleted just now. */
async function countPartial(nodes: Container[]): Promise<number> {
  const suspects = await listPartial(nodes);
  if (suspects.size === 0) return 0;
  await sleep(500);
  return suspects.intersection(await listPartial(nodes)).size;
}

/** Objects that two drives have and the third lacks. Those on one drive were never confirmed. */
async function listPartial(nodes: Container[]): Promise<Set<string>> {
  const disks = nodes.map(({ disk }) => `${disk}/postern`);
  const names = await sh(`find "$@" -name xl.meta -printf '%P\\n' | sort | uniq -c | sed -n 's/^ *2 //p'`, ...disks);
  return new Set(names.split('\n').filter(Boolean));
}
