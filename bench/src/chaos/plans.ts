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

/** It also runs on machines that are busy with other work, so it reports the time for a zone and does not judge it. */
export const QUICK: Plan = {
  faults: [
    faults.killRole('edge'),
    faults.freezeRole('worker', 2),
    faults.loseZone(0),
    faults.killRole('worker'),
    faults.loseQuorum('postgres'),
  ],
  load: { senders: 18, submitters: 6, waveMs: 700 },
  messages: 500,
  zoneSeconds: Infinity,
};

/** Faults of stores take turns with those of roles, during which the stores recover. */
export function fullPlan(random: () => number): Plan {
  const ofStores = [
    ...times(2, [faults.loseZone(0), faults.losePrimary('postgres'), faults.losePrimary('valkey')]),
    faults.loseZone(1),
    faults.losePrimary('minio'),
    faults.isolateZone(0),
    faults.isolateZone(1),
    faults.loseQuorum('postgres'),
    faults.loseQuorum('minio'),
    faults.crashStore('etcd'),
    ...STORES.flatMap((store) => [faults.crashStore(store), faults.freezeStore(store), faults.fillDisk(store)]),
  ];
  const ofRoles = [
    ...ROLES.flatMap((kind) => [
      ...times(11, [faults.killRole(kind)]),
      ...times(11, [faults.freezeRole(kind, 2)]),
      faults.freezeRole(kind, 12),
      ...times(2, [faults.isolateRole(kind)]),
    ]),
    faults.rollingRestart,
    ...times(2, [faults.moveUser]),
  ];
  const spread = (list: faults.Fault[]) =>
    list
      .map((fault) => ({ fault, order: random() }))
      .sort((a, b) => a.order - b.order)
      .map(({ fault }, index) => ({ fault, at: index / list.length }));
  return {
    faults: [...spread(ofStores), ...spread(ofRoles)].sort((a, b) => a.at - b.at).map(({ fault }) => fault),
    load: { senders: 360, submitters: 9, waveMs: 700 },
    messages: 200_000,
    zoneSeconds: 30,
  };
}

function times<T>(count: number, items: T[]): T[] {
  return Array.from({ length: count }, () => items).flat();
}
