/** Which faults a run has, and under what load. */
import { ROLES } from './cluster.ts';
import * as faults from './faults.ts';
import type { Load } from './send-mail.ts';
import { STORES } from './stores.ts';

export interface Plan {
  faults: faults.Fault[];
  load: Load;
  /** The load goes on until this many have been acknowledged. */
  messages: number;
  /** How soon after the loss of a zone mail must be accepted. */
  zoneSeconds: number;
}

const LIGHT_LOAD: Load = { senders: 18, submitters: 6, waveMs: 700 };

const OF_STORES = [
  faults.loseZone(0),
  faults.loseZone(1),
  faults.isolateZone(0),
  faults.isolateZone(1),
  faults.loseQuorum('postgres'),
  faults.loseQuorum('minio'),
  faults.crashStore('etcd'),
  ...[faults.losePrimary, faults.crashStore, faults.freezeStore, faults.fillDisk].flatMap((fault) => STORES.map(fault)),
];

const KILLS = ROLES.map(faults.killRole);
const PAUSES = ROLES.map((kind) => faults.freezeRole(kind, 2));

const OF_ROLES = [
  ...KILLS,
  ...PAUSES,
  ...ROLES.flatMap((kind) => [faults.freezeRole(kind, 12), faults.isolateRole(kind)]),
  faults.rollingRestart,
];

/** Every kind of fault, once. */
export const EACH: Plan = {
  faults: [...OF_STORES, ...OF_ROLES, faults.moveUser],
  load: LIGHT_LOAD,
  messages: 0,
  zoneSeconds: 30,
};

/** It also runs on machines that are busy with other work, so it reports the time for a zone and does not judge it. */
export const QUICK: Plan = {
  faults: [
    faults.killRole('edge'),
    faults.freezeRole('worker', 2),
    faults.loseZone(0),
    faults.killRole('worker'),
    faults.loseQuorum('postgres'),
  ],
  load: LIGHT_LOAD,
  messages: 500,
  zoneSeconds: Infinity,
};

/** Faults of stores take turns with those of roles, during which the stores recover. */
export function fullPlan(random: () => number): Plan {
  const ofStores = [...OF_STORES, faults.loseZone(0)];
  const ofRoles = [...OF_ROLES, ...times(8, KILLS), ...times(14, PAUSES)];
  const spread = (list: faults.Fault[]) =>
    list
      .map((fault) => ({ fault, order: random() }))
      .sort((a, b) => a.order - b.order)
      .map(({ fault }, index) => ({ fault, at: index / list.length }));
  // A move takes as long as its account is large, so these come early.
  const moves = [0.08, 0.25].map((at) => ({ fault: faults.moveUser, at }));
  return {
    faults: [...spread(ofStores), ...spread(ofRoles), ...moves].sort((a, b) => a.at - b.at).map(({ fault }) => fault),
    load: { senders: 291, submitters: 9, waveMs: 700 },
    messages: 200_000,
    zoneSeconds: 30,
  };
}

function times<T>(count: number, items: T[]): T[] {
  return Array.from({ length: count }, () => items).flat();
}
