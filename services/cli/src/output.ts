/** Results go to standard output: tables for people, or JSON with `--json`. */
import type { TraceEvent } from '@postern/trace';

export interface Format {
  json?: boolean;
}

export const JSON_OPTION = ['--json', 'print JSON'] as const;

/** One long cell does not push the other rows off the screen. */
const MAX_PADDING = 60;

export function print(line: string): void {
  console.log(harmless(line));
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** `columns` gives each heading the text of its cell. */
export function printList<Row>(
  rows: Row[],
  { json }: Format,
  columns: Record<string, (row: Row) => string | number>,
): void {
  if (json) return printJson(rows);
  if (rows.length === 0) return print('None.');
  const cells = rows.map((row) => Object.values(columns).map((cell) => String(cell(row))));
  const table = [Object.keys(columns).map((heading) => heading.toUpperCase()), ...cells];
  const widths = Object.keys(columns).map((_, index) =>
    table.reduce((widest, line) => Math.max(widest, line[index]?.length ?? 0), 0),
  );
  for (const line of table) {
    const padded = line.map((cell, index) => cell.padEnd(Math.min(widths[index] ?? 0, MAX_PADDING)));
    print(padded.join('  ').trimEnd());
  }
}

export function describeEvent({ at, kind, queueId, from, to, messageId, client, detail }: TraceEvent): string {
  const facts = [
    from !== undefined && `from <${from}>`,
    to?.length && `to ${[...new Set(to)].join(', ')}`,
    messageId && `id <${messageId}>`,
    client && `client ${client}`,
    detail && `(${detail})`,
  ];
  return [new Date(at).toISOString(), (queueId ?? '-').padEnd(18), kind.padEnd(9), ...facts.filter(Boolean)].join(' ');
}

export function eventJson(event: TraceEvent): object {
  return { ...event, at: new Date(event.at).toISOString() };
}

/** Senders choose much of what is printed, and must not be able to steer the terminal. */
function harmless(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
}
