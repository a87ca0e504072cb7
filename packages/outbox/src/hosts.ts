/** Leases on remote hosts. One worker at a time talks to a host, so its limits hold however many workers run. */
import { type Database, storableText } from '@postern/platform';
import { LEASE_MS } from './claims.ts';

/** What a worker has learnt about a host. The next holder of the lease starts from it. */
export interface HostPace {
  concurrency: number;
  /** Probes in a row that found the host down. */
  failures: number;
  pausedUntil: number;
  pauseStatus: string | null;
  pauseReply: string | null;
  /** The MX hosts that were down, if that is the pause's cause. A domain that has another is still tried. */
  deadHosts: string[] | null;
}

export interface Pause {
  until: number;
  /** The destination whose mail met the trouble. */
  destination: string;
  status: string;
  reply: string;
  deadHosts: string[] | null;
}

/** Undefined if another worker has the host. `concurrency` is for a host that is new. */
export async function leaseHost(sql: Database, host: string, owner: number, concurrency: number) {
  const now = Date.now();
  const [pace] = await sql<HostPace[]>`
    insert into outbound_hosts (host, owner, leased_until, concurrency)
    values (${host}, ${owner}, ${now + LEASE_MS}, ${concurrency})
    on conflict (host) do update set owner = excluded.owner, leased_until = excluded.leased_until
    where outbound_hosts.owner = excluded.owner or outbound_hosts.leased_until < ${now}
    returning concurrency, failures, paused_until, pause_status, pause_reply, dead_hosts`;
  return pace;
}

/** Saves the pace, and moves the leases' end. Returns, for each host that was still ours, the end of its pause. */
export async function renewHosts(
  sql: Database,
  owner: number,
  hosts: { host: string; concurrency: number; failures: number }[],
  until: number,
): Promise<Map<string, number>> {
  const rows = await sql<{ host: string; pausedUntil: number }[]>`
    update outbound_hosts h set leased_until = ${until}, concurrency = g.concurrency, failures = g.failures
    from unnest(
      ${hosts.map(({ host }) => host)}::text[],
      ${hosts.map(({ concurrency }) => concurrency)}::int[],
      ${hosts.map(({ failures }) => failures)}::int[]
    ) as g (host, concurrency, failures)
    where h.host = g.host and h.owner = ${owner}
    returning h.host, h.paused_until`;
  return new Map(rows.map(({ host, pausedUntil }) => [host, pausedUntil]));
}

export async function pauseHost(sql: Database, host: string, pause: Pause): Promise<void> {
  await sql`
    update outbound_hosts
    set paused_until = ${pause.until}, paused_by = ${pause.destination}, dead_hosts = ${pause.deadHosts}::text[],
      pause_status = ${pause.status}, pause_reply = ${storableText(pause.reply.slice(0, 2000))}
    where host = ${host}`;
}
