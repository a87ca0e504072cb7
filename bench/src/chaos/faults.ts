/**
 * What goes wrong. A fault ends by bringing back what it took away. One that touches a store first waits until that
 * store is whole, since three nodes survive one loss at a time.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { type Cluster, ROLES, ZONES } from './cluster.ts';
import type { Container } from './container.ts';
import { type Ledger, USERS } from './ledger.ts';
import { partition, setPlugged } from './network.ts';
import { until } from './shell.ts';
import { askPostgres, type Store, STORES, whole } from './stores.ts';

export interface Stage {
  cluster: Cluster;
  ledger: Ledger;
  /** Seeded, from 0 to 1. */
  random(): number;
  /** How long each loss of a zone kept mail out. */
  zoneOutages: number[];
}

/** Resolves with what it did. */
export type Fault = (stage: Stage) => Promise<string>;

export const killRole =
  (kind: string): Fault =>
  async (stage) => {
    const node = pick(stage, stage.cluster.ofKind(kind));
    await node.kill();
    node.start();
    await stage.cluster.ready([node]);
    return `SIGKILL ${node.name}`;
  };

/** A long stop outlasts the node's job locks, its leases, and the server's patience with its transactions. */
export const freezeRole =
  (kind: string, seconds: number): Fault =>
  async (stage) => {
    const node = pick(stage, stage.cluster.ofKind(kind));
    await frozen([node], () => sleep(seconds * 1000));
    return `SIGSTOP ${node.name} for ${seconds} s`;
  };

/** The server comes back with commits on its disk that no standby has confirmed. */
export const crashStore =
  (store: Store | 'etcd'): Fault =>
  async (stage) => {
    const primary = await primaryOf(stage, store === 'etcd' ? 'postgres' : store);
    const node = store === 'etcd' ? pick(stage, stage.cluster.ofKind(store)) : primary;
    await node.kill();
    node.start();
    return `SIGKILL ${node.name}`;
  };

export const freezeStore =
  (store: Store): Fault =>
  async (stage) => {
    const node = await primaryOf(stage, store);
    const seconds = await frozen([node], () => sleep(1000).then(() => untilAccepted(stage.ledger)));
    return `SIGSTOP ${node.name} until mail flows again, ${seconds + 1} s`;
  };

/** First its replicas stop hearing from it, so that it dies with writes that only it has. */
export const losePrimary =
  (store: Store): Fault =>
  async (stage) => {
    const { cluster, ledger } = stage;
    const node = await primaryOf(stage, store);
    const peers = cluster.ofKind(store, 'etcd').filter((peer) => peer !== node);
    const rejoin = await partition([node], peers);
    await sleep(2000);
    await node.kill();
    await Promise.all([node.wipeDisk(), rejoin()]);
    const seconds = await untilAccepted(ledger);
    node.start();
    return `${node.name} lost with its disk, mail after ${seconds} s`;
  };

export const fillDisk =
  (store: Store): Fault =>
  async (stage) => {
    const node = await primaryOf(stage, store);
    const makeRoom = await node.fillDisk();
    await sleep(4000);
    await makeRoom();
    return `the disk of ${node.name} full for 4 s`;
  };

/** `rank` is the place of the zone's PostgreSQL: 0 for the primary, 1 for the synchronous standby. */
export const loseZone =
  (rank: number): Fault =>
  async (stage) => {
    const { cluster, ledger } = stage;
    const zone = await zoneOf(stage, rank);
    const nodes = cluster.inZones(zone);
    await setPlugged(nodes, false);
    const [seconds] = await Promise.all([untilAccepted(ledger), ...nodes.map((node) => node.kill())]);
    stage.zoneOutages.push(seconds);
    await setPlugged(nodes, true);
    for (const node of nodes) node.start();
    await cluster.ready(cluster.ofKind(...ROLES));
    return `zone ${zone} gone, mail after ${seconds} s`;
  };

/** Clients still reach both sides. */
export const isolateZone =
  (rank: number): Fault =>
  async (stage) => {
    const { cluster, ledger } = stage;
    const zone = await zoneOf(stage, rank);
    const rejoin = await partition(cluster.inZones(zone), cluster.inZones(...ZONES.filter((other) => other !== zone)));
    const seconds = await untilAccepted(ledger);
    await rejoin();
    return `zone ${zone} cut off, mail after ${seconds} s`;
  };

export const isolateRole =
  (kind: string): Fault =>
  async (stage) => {
    const node = pick(stage, stage.cluster.ofKind(kind));
    const rejoin = await partition([node], stage.cluster.ofKind(pick(stage, [...STORES])));
    await sleep(6000);
    await rejoin();
    return `${node.name} cut off from a store for 6 s`;
  };

/** One node of the store is left, and everything else is well. */
export const loseQuorum =
  (store: 'postgres' | 'minio'): Fault =>
  async ({ cluster, ledger }) => {
    const others = (await whole(cluster, store)).slice(1);
    await Promise.all(others.map((node) => node.kill()));
    using window = ledger.watch();
    const { accepted, deferred } = window;
    const accepts = () => accepted.inbound + accepted.submission;
    await until('451 on both ports', () => accepts() > 0 || (deferred.inbound > 0 && deferred.submission > 0));
    await sleep(1000);
    if (accepts() > 0) ledger.complaints.push(`${accepts()} answers were 250 while ${store} had no quorum.`);
    const answers = `${deferred.inbound + deferred.submission} answers of 451, ${accepts()} of 250`;
    for (const node of others) node.start();
    return `${store} without a quorum: ${answers}`;
  };

export const rollingRestart: Fault = async ({ cluster }) => {
  for (const zone of ZONES) {
    const nodes = ROLES.map((kind) => cluster.get(`${kind}-${zone}`));
    await Promise.all(nodes.map((node) => node.stop().then(() => node.start())));
    await cluster.ready(nodes);
  }
  return 'a rolling restart';
};

/** The first try is killed part of the way. */
export const moveUser: Fault = async (stage) => {
  const { cluster } = stage;
  const user = pick(stage, USERS);
  const shard = await askPostgres(cluster, `select shard from accounts where address = '${user}'`);
  const command = ['user', 'move', user, String(1 - shard)];
  const firstTry = cluster.postern(...command);
  const hasBegun = until('the move to begin', () => askPostgres(cluster, 'select count(*) from moves'));
  await Promise.race([firstTry, hasBegun.catch(() => {})]);
  await sleep(stage.random() * 2000);
  await Promise.all([firstTry, cluster.get('operator').kill()]);
  await until('the move to end', () => cluster.postern(...command));
  return `postern ${command.join(' ')}, killed and resumed`;
};

/** Resolves with the seconds until both ports have answered 250 to a message that was begun after now. */
export async function untilAccepted(ledger: Ledger): Promise<number> {
  const startedAt = performance.now();
  using window = ledger.watch();
  await until('mail to be accepted', () => window.accepted.inbound > 0 && window.accepted.submission > 0);
  return Math.ceil((performance.now() - startedAt) / 1000);
}

async function frozen<T>(nodes: Container[], meanwhile: () => Promise<T>): Promise<T> {
  for (const node of nodes) node.signal('SIGSTOP');
  return meanwhile().finally(() => nodes.forEach((node) => node.signal('SIGCONT')));
}

async function primaryOf(stage: Stage, store: Store): Promise<Container> {
  const nodes = await whole(stage.cluster, store);
  return pick(stage, store === 'minio' ? nodes : nodes.slice(0, 1));
}

async function zoneOf({ cluster }: Stage, rank: number): Promise<string> {
  await Promise.all(STORES.map((store) => whole(cluster, store)));
  return (await whole(cluster, 'postgres'))[rank]?.name.at(-1) ?? '';
}

export function pick<T>(stage: Pick<Stage, 'random'>, choices: T[]): T {
  return choices[Math.floor(stage.random() * choices.length)] as T;
}
