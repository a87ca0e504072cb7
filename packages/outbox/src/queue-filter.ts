/** Reads what an operator says about which mail is meant, the same for the command line and the API. */
import { canonicalAddress, canonicalDomain, PosternError } from '@postern/platform';
import { LOCAL, WAITING_STATES } from './model.ts';
import type { QueueFilter } from './operate.ts';

export const QUEUE_STATES = [...WAITING_STATES, 'parked'];
const UNITS: [spelling: RegExp, seconds: number][] = [
  [/^s(ec(ond)?s?)?$/, 1],
  [/^m(in(ute)?s?)?$/, 60],
  [/^h(ours?|rs?)?$/, 3600],
  [/^d(ays?)?$/, 86_400],
  [/^w(eeks?)?$/, 604_800],
];

export interface QueueQuery {
  ids?: string[] | undefined;
  direction?: string | undefined;
  destination?: string | undefined;
  sender?: string | undefined;
  /** One state, or several with commas. */
  state?: string | undefined;
  olderThan?: string | undefined;
  newerThan?: string | undefined;
}

export interface Selection extends QueueFilter {
  direction?: 'inbound' | 'outbound' | undefined;
}

export function parseQueueQuery(query: QueueQuery): Selection {
  const given = <T>(text: string | undefined, read: (text: string) => T) =>
    text === undefined ? undefined : read(text.trim());
  return {
    ids: query.ids?.map(readQueueId),
    direction: given(query.direction, readDirection),
    destination: given(query.destination, readDestination),
    sender: given(query.sender, readSender),
    states: given(query.state, (text) =>
      text
        .toLowerCase()
        .split(/[\s,]+/)
        .map(readState),
    ),
    acceptedBefore: given(query.olderThan, (age) => Date.now() - readAge(age)),
    acceptedAfter: given(query.newerThan, (age) => Date.now() - readAge(age)),
  };
}

export function readQueueId(text: string): string {
  if (/^[a-z\d]{1,40}$/i.test(text.trim())) return text.trim().toUpperCase();
  throw badFilter(text, 'a queue id');
}

function readDirection(text: string): 'inbound' | 'outbound' {
  const direction = text.toLowerCase();
  if (direction === 'inbound' || direction === 'outbound') return direction;
  throw badFilter(text, 'a direction. Use inbound or outbound');
}

function readDestination(text: string): string {
  const destination = /^\(?local\)?$/i.test(text) ? LOCAL : canonicalDomain(text.replace(/^@/, ''));
  if (destination !== null) return destination;
  throw badFilter(text, 'a destination. Use a domain, an MX host, or local');
}

function readSender(text: string): string {
  if (text === '<>') return '';
  const bare = text.replace(/^<(.*)>$/, '$1');
  const domain = canonicalDomain(bare.replace(/^@/, ''));
  const sender = canonicalAddress(bare) ?? (domain && `@${domain}`);
  if (sender) return sender;
  throw badFilter(text, 'a sender. Use an address, a domain, or <> for bounces');
}

function readState(text: string): string {
  if (QUEUE_STATES.includes(text)) return text;
  throw badFilter(text, `a state. Use ${QUEUE_STATES.join(', ')}`);
}

function readAge(text: string): number {
  const [, amount, unit = ''] = /^(\d{1,9}(?:\.\d+)?)\s*([a-z]+)$/.exec(text.toLowerCase()) ?? [];
  const [, seconds] = UNITS.find(([spelling]) => spelling.test(unit)) ?? [];
  if (seconds !== undefined) return Number(amount) * seconds * 1000;
  throw badFilter(text, 'an age. Use a number and a unit, such as 30m, 4h or 2d');
}

function badFilter(text: string, what: string): PosternError {
  return new PosternError('badFilter', `${JSON.stringify(text.slice(0, 100))} is not ${what}.`);
}
