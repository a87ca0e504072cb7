/** What the syncing clients have in common: a copy of an account, kept only by asking what has changed. */
import type { Endpoint } from '../clients/converse.ts';
import { ZONES } from './cluster.ts';

/** Each email, and a description of its state. */
export type Copy = Map<string, string>;

export interface Syncer {
  readonly name: string;
  readonly copy: Copy;
  /** What it has seen that no server may show, such as a state that goes back. */
  readonly anomalies: string[];
  /** Brings the copy up to date through some zone, or rejects. */
  sync(): Promise<void>;
  /** Changes an email, as a person would. */
  touch(): Promise<void>;
  /** The account as the server lists it, without using its history. */
  fetchAfresh(): Promise<Copy>;
}

let turn = 0;

/** Each zone in turn, so that a state from one node is taken to another. */
export function nextReader(port: number): Endpoint {
  return readerIn(ZONES[turn++ % ZONES.length] ?? '', port);
}

export function readerIn(zone: string, port: number): Endpoint {
  return { host: `reader-${zone}`, port, timeoutMs: 15_000, isSecure: true };
}
