import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { reachPostgres } from '@postern/embedded';
import { openDatabase, scan } from '@postern/platform';
import { rounded } from '../figures.ts';
import { DEAD_ZONE } from '../load/dns.ts';
import { relay, RELAY_FLAGS, startRelay } from '../load/relay.ts';
import { startSink } from '../load/sink.ts';
import type { Scenario } from '../scenario.ts';
import { command } from '../servers/postern.ts';
import type { Server } from '../servers/server.ts';

const RETRY_MS = 3 * 3_600_000;
/** Lets the server finish what a step has left it, such as indexing the Sent copies. */
const SETTLE_MS = 3000;
const LISTINGS = [[], ['--destination', `d7.${DEAD_ZONE}`], ['--sender', 'nobody@example.test'], ['--state', 'held']];

export const scenario: Scenario = {
  about: 'the relay rate and `queue list`, with and without a great many deferred messages for dead hosts',
  flags: {
    ...RELAY_FLAGS,
    deferred: { default: 1_000_000, about: 'how many messages wait' },
    hosts: { default: 100, about: 'how many dead hosts they wait for' },
    'all-due': { default: false, about: 'all are due at once, instead of evenly over three hours' },
  },
  onRequest: true,

  async run(bench) {
    using sink = await startSink(/^DKIM-Signature:/);
    await using server = await startRelay(bench, sink.port);
    await relay(bench, server, sink);
    const before = await relay(bench, server, sink);

    await fill(server, bench.number('deferred'), bench.number('hosts'), bench.isOn('all-due') ? 1 : RETRY_MS);
    await sleep(SETTLE_MS);
    const after = await relay(bench, server, sink);
    console.log(`${before}/s with an empty queue, ${after}/s with the backlog: ${rounded((100 * after) / before)}%`);

    await sleep(SETTLE_MS);
    for (const args of [...LISTINGS.map((filter) => ['list', ...filter]), ['top']]) {
      const started = performance.now();
      await command(server, 'queue', ...args);
      console.log(`postern queue ${args.join(' ')}: ${Math.round(performance.now() - started)} ms`);
    }
  },
};

/** Writes the rows directly, as they are on the second day of retries. They share the bytes of one message. */
async function fill({ directory }: Server, count: number, hosts: number, spreadMs: number): Promise<void> {
  const postgres = await reachPostgres(join(directory, 'data'));
  const database = openDatabase(postgres.url);
  const since = Date.now() - 86_400_000;
  const prefix = since.toString(36).padStart(9, '0').toUpperCase();
  const numbered = database`(
    select n, ${prefix} || lpad(n::text, 9, '0') as id, 'd' || n % ${hosts} || ${`.${DEAD_ZONE}`} as domain
    from generate_series(1, ${count}::int) n) numbered`;
  await scan(database, async (sql) => {
    await sql`
      with email as (select account_id, blob, size from emails limit 1),
      taken as (update blobs set refs = refs + ${count} where hash = (select blob from email))
      insert into outbox_messages (account_id, queue_id, kind, sender, accepted_at, send_at, size, unfinished, blob, details)
      select account_id, id, 'authored', 'u0@example.test', ${since}, ${since}, size, 1, blob, '{"domain":"example.test"}'
      from email, ${numbered}`;
    await sql`
      insert into outbox_recipients (
        account_id, queue_id, position, address, destination, sender, state, due_at, since, claim, attempts, is_finished,
        is_delay_reported, attempted_at, host, status, reply)
      select (select account_id from emails limit 1), id, 0, 'r' || n || '@' || domain, domain, 'u0@example.test', 'deferred',
        ${Date.now()}::bigint + n::bigint * ${spreadMs} / ${count}, ${since}, 0, 12, false, true, ${since}, domain, '4.4.1',
        'Cannot reach ' || domain || ': connect ECONNREFUSED'
      from ${numbered}`;
  });
  // A real backlog takes days to build up, and so has long been vacuumed and written out.
  await database`vacuum analyze outbox_messages, outbox_recipients`;
  await database`checkpoint`;
  await database`select pg_notify('outbox', '')`;
  await database.end();
  await postgres.release();
}
