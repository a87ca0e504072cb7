import { setTimeout as sleep } from 'node:timers/promises';
import { type Database, theRow } from '@postern/platform';
import type { TraceEvent } from './events.ts';

const POLL_MS = 200;

/** Rows commit out of order, so a missing id is looked for again until no commit could still be waiting. */
const GAP_PATIENCE_MS = 35_000;
/** More than can be committing at once. A restore makes ids jump by millions. */
const MAX_GAP = 10_000;

/** Events from now on, until `signal` aborts. It polls, so that a tail costs the server nothing while nobody watches. */
export async function followTrace(database: Database, signal: AbortSignal): Promise<AsyncIterable<TraceEvent>> {
  let { newest } = theRow(await database<{ newest: number }[]>`select coalesce(max(id), 0) as newest from trace`);
  const gaps = new Map<number, number>();

  return (async function* () {
    while (!signal.aborted) {
      const rows = await database<{ id: number; events: TraceEvent[] }[]>`
        select id, events from trace
        where id > ${newest} or id = any(${[...gaps.keys()]}::bigint[])
        order by id limit 1000`;
      for (const { id, events } of rows) {
        for (let missing = Math.max(newest + 1, id - MAX_GAP); missing < id; missing++) gaps.set(missing, Date.now());
        newest = Math.max(newest, id);
        gaps.delete(id);
        yield* events;
      }
      for (const [id, since] of gaps) if (Date.now() - since > GAP_PATIENCE_MS) gaps.delete(id);
      await sleep(POLL_MS);
    }
  })();
}
