import type { Database } from './database.ts';
import { exclusively } from './exclusively.ts';
import type { Log } from './log.ts';
import type { Schema } from './migrate.ts';
import { repeat, type Running } from './timing.ts';

/** How often in an interval each node looks whether the task is due. */
const LOOKS = 4;

export const periodicRunsSchema: Schema = {
  name: 'periodic runs',
  steps: ['create table periodic_runs (name text primary key, ended_at timestamptz not null)'],
};

/** As `repeat`, but once an interval in the whole cluster. A run that fails or is cut short falls to whoever looks next. */
export function repeatOnce(
  { database, log }: { database: Database; log: Log },
  name: string,
  intervalMs: number,
  task: (signal: AbortSignal) => Promise<void>,
): Running {
  return repeat(log, name, intervalMs / LOOKS, async (signal) => {
    await exclusively(database, name, async () => {
      const recent = await database`
        select from periodic_runs where name = ${name} and ended_at > now() - make_interval(secs => ${intervalMs / 1000})`;
      if (recent.length > 0) return;
      await task(signal);
      if (signal.aborted) return;
      await database`insert into periodic_runs values (${name}, now()) on conflict (name) do update set ended_at = now()`;
    });
  });
}
