/** What the scenarios that time a client's calls have in common. */
import { percentile, rounded } from './figures.ts';

export type Task = (run: number) => Promise<unknown>;
export type Medians = Record<string, number>;

export const RARE_WORDS = 'sourceforge perl kernel dublin razor mozilla copyright python apache debian'.split(' ');
export const COMMON_WORDS = 'list mail time people like'.split(' ');

export async function medianTimes(tasks: Record<string, Task>, runs: number): Promise<Medians> {
  const medians: Medians = {};
  for (const [name, task] of Object.entries(tasks)) {
    const times: number[] = [];
    for (let run = 0; run < runs; run++) {
      const started = performance.now();
      await task(run);
      times.push(performance.now() - started);
    }
    medians[name] = percentile(times, 0.5);
  }
  return medians;
}

/** Milliseconds by server and call. */
export function printTimes(table: Record<string, Medians>): void {
  console.table(table);

  const { postern = {}, ...others } = table;
  const ratios = (medians: Medians): Medians =>
    Object.fromEntries(
      Object.entries(medians).map(([task, ms]) => [task, rounded(ms / (postern[task] ?? Number.NaN))]),
    );
  if (!table.postern || Object.keys(others).length === 0) return;
  console.log("As a multiple of Postern's time:");
  console.table(Object.fromEntries(Object.entries(others).map(([name, medians]) => [name, ratios(medians)])));
}
