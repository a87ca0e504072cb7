/** When a host puts a whole message off, the domain's other hosts get one chance in the same attempt (RFC 5321 §5.1). */
import type { Outcome } from '@postern/outbox';
import type { Route } from './router.ts';

/** Undefined if there is no other host, or no reason to ask one. A 4.7.x is about us, and is met by slowing down. */
export function fallbackFor(route: Route, outcomes: Outcome[]): Route | undefined {
  const isPutOff = outcomes.every(({ status, reply }) => reply.startsWith('4') && !status.startsWith('4.7.'));
  const tried = isPutOff ? route.hosts.find(({ name }) => name === outcomes[0]?.host) : undefined;
  if (!tried) return undefined;
  const hosts = route.hosts.filter(({ name, priority }) => name !== tried.name && priority >= tried.priority);
  return hosts.length > 0 ? { ...route, hosts, signature: `${route.signature} after ${tried.name}` } : undefined;
}

/** A backup that refuses has often just been forgotten by its owner, so only its acceptance counts. */
export function betterOf(first: Outcome, second: Outcome): Outcome {
  return second.status.startsWith('2') ? second : first;
}
