/** How history is stored: the entries of one transaction share a row, which PostgreSQL compresses once it is long. */
import type { Fragment, Sql } from '@postern/platform';
import type { Action, EmailDetail, HistoryEntry } from './model.ts';

/** A reader of one entry pays for its whole run. */
const MAX_RUN = 100;

interface Run {
  /** Of the last entry. */
  id: number;
  at: number;
  size: number;
  entries: [type: string, action: Action, objectId: number, detail: EmailDetail | null][];
}

interface Account {
  sql: Sql;
  accountId: number;
}

/** For the entries of one transaction, in order. */
export function runsOf(entries: HistoryEntry[]): Run[] {
  const runs: Run[] = [];
  for (const { id, at, type, action, objectId, detail } of entries) {
    let run = runs.at(-1);
    if (!run || run.size === MAX_RUN) runs.push((run = { id, at, size: 0, entries: [] }));
    run.id = id;
    run.size = run.entries.push([type, action, objectId, detail]);
  }
  return runs;
}

/** Those that are still kept of the `limit` entries that follow `afterId`, oldest first. */
export async function readHistory({ sql, accountId }: Account, afterId: number, limit: number) {
  const runs = await sql<Run[]>`
    select id, at, size, entries from history
    where account_id = ${accountId} and id > ${afterId} and id < ${afterId + limit + MAX_RUN} order by id`;
  const all = runs.flatMap(({ id, at, size, entries }) =>
    entries.map(([type, action, objectId, detail], index): HistoryEntry => {
      return { id: id - size + index + 1, at, type, action, objectId, detail };
    }),
  );
  return all.filter(({ id }) => id > afterId && id <= afterId + limit);
}

/** What follows `from`, to read the entries after `afterId`, and up to `lastId`, as rows. */
export function entriesAfter({ sql, accountId }: Account, afterId: number, lastId?: Fragment): Fragment {
  const id = sql`run.id - run.size + position`;
  return sql`(
    select at, entry ->> 0 as type, entry ->> 1 as action, (entry ->> 2)::bigint as object_id, entry -> 3 as detail
    from history as run, json_array_elements(run.entries) with ordinality as listed (entry, position)
    where run.account_id = ${accountId} and run.id > ${afterId} and ${id} > ${afterId}
      ${lastId ? sql`and run.id < ${lastId} + ${MAX_RUN} and ${id} <= ${lastId}` : sql``}
  ) as entries`;
}
