/** The orders that no index has. */
import { baseSubject } from '@postern/mime';
import type { EmailOrder } from './email-query.ts';
import type { FilterSql } from './filter-sql.ts';
import { SORT_TEXTS } from './stored-summary.ts';

export type SortValue = string | number;

/** What the database must give for each email, so that `orderRows` can apply the order. */
export async function sortColumn(clauses: FilterSql, order: EmailOrder): Promise<string> {
  switch (order.by) {
    case 'receivedAt':
      return 'floor(emails.received_at / 1000.0)'; // Clients see whole seconds, and expect the next order to break ties.
    case 'size':
      return 'emails.size';
    case 'sentAt':
    case 'subject':
    case 'from':
    case 'to':
      return `coalesce(${SORT_TEXTS[order.by]}, '')`;
    case 'keyword':
      return `(${await clauses.keywordTest(order)})::int`;
  }
}

/** The numbers of the rows, in order. Each order has its column. The sort is stable, so ties stay as they came. */
export function orderRows(count: number, sort: EmailOrder[], columns: SortValue[][]): number[] {
  const rows = Array.from({ length: count }, (_, row) => row);
  for (const [index, order] of [...sort.entries()].reverse()) {
    const column = columns[index] ?? [];
    const ranks = Float64Array.from(column, rankerOf(order, column));
    const sign = order.isAscending ? 1 : -1;
    rows.sort((a, b) => sign * ((ranks[a] ?? 0) - (ranks[b] ?? 0)));
  }
  return rows;
}

/** Gives a number for each stored value. Texts repeat, and comparing them is slow, so each is ranked once. */
function rankerOf(order: EmailOrder, column: SortValue[]): (stored: SortValue) => number {
  if (order.by === 'sentAt') return (stored) => (stored === '' ? Number.MIN_SAFE_INTEGER : Date.parse(String(stored)));
  if (!('compare' in order)) return Number;

  const texts = [...new Set(column.map(String))]
    .map((stored) => ({ stored, text: order.by === 'subject' ? baseSubject(stored) : stored }))
    .sort((a, b) => order.compare(a.text, b.text));
  const ranks = new Map<SortValue, number>();
  let rank = 0;
  for (const [index, { stored, text }] of texts.entries()) {
    if (order.compare(texts[index - 1]?.text ?? text, text) !== 0) rank++;
    ranks.set(stored, rank);
  }
  return (stored) => ranks.get(stored) ?? 0;
}
