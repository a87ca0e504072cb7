/** Narrows emails that come already in order, as a search's hits do, looking up as few of them as it can. */
import type { AccountReader } from './account-reader.ts';
import { conjunctsOf, type EmailFilter, type Hits } from './email-query.ts';
import { HitList } from './hit-list.ts';
import { testKeys } from './test-keys.ts';

const FIRST_WINDOW = 200;

export interface Narrowing {
  hits: Hits;
  conditions: EmailFilter[];
}

/** The filter as hits and further conditions on them, if it is of that kind. */
export function narrowingOf(filter: EmailFilter): Narrowing | undefined {
  const conjuncts = conjunctsOf(filter);
  const found = conjuncts.filter((each) => each.kind === 'keys').find(({ hits }) => hits);
  return found?.hits && { hits: found.hits, conditions: conjuncts.filter((each) => each !== found) };
}

/** The first `count` of the hits that meet all the conditions, or all if there are fewer. */
export async function matchHits(
  reader: AccountReader,
  { hits, conditions }: Narrowing,
  { order, collapseThreads }: { order: 'asc' | 'desc'; collapseThreads: boolean },
  count: number,
): Promise<HitList> {
  const keys = order === 'desc' ? hits.keys : hits.keys.toReversed();
  const indexes: number[] = [];
  const seenThreads = new Set<number>();
  for (let at = 0; at < keys.length && indexes.length < count;) {
    const window = keys.subarray(at, at + Math.max(FIRST_WINDOW, 2 * count, 4 * at));
    const passes = await testKeys(reader, window, conditions);
    for (const end = at + window.length; at < end && indexes.length < count; at++) {
      if (!passes(keys[at] ?? 0)) continue;
      const index = order === 'desc' ? at : keys.length - 1 - at;
      const threadId = hits.threadIds[index] ?? 0;
      if (seenThreads.has(threadId)) continue;
      if (collapseThreads) seenThreads.add(threadId);
      indexes.push(index);
    }
  }
  return new HitList(hits, indexes);
}
