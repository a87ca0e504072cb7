import type { ServerName } from './servers/server.ts';

export type Table = Partial<Record<ServerName, Record<string, number>>>;

export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return rounded(sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))] ?? Number.NaN);
}

export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

/** Postern's figure in `column` over each peer's. */
export function printRatios(table: Table, column: string): void {
  const ours = table.postern?.[column];
  for (const [name, row] of Object.entries(table)) {
    const theirs = row[column];
    if (name !== 'postern' && ours && theirs) console.log(`${column}: postern is ${rounded(ours / theirs)} × ${name}`);
  }
}
