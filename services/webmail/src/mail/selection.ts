/** Which rows are ticked, and which one the keyboard is on. */
import type { Email } from '../server/types.ts';
import { conversationOf, type MailState, type Row, useMail } from './store.ts';

export function currentRow({ rows = [], current }: MailState): Row | undefined {
  return rows[Math.min(current, rows.length - 1)];
}

export function moveCurrent(step: number): void {
  const { rows = [], current } = useMail.getState();
  const last = rows.length - 1;
  useMail.setState({ current: Math.max(0, Math.min(last, Math.min(last, current) + step)) });
}

export function toggleSelected(threadId: string): void {
  useMail.setState(({ selected }) => ({ selected: selected.symmetricDifference(new Set([threadId])) }));
}

/** Ticks the rows from the current one to this one, as a click with Shift does. */
export function selectThrough(index: number): void {
  const { rows = [], current, selected } = useMail.getState();
  const range = rows.slice(Math.min(current, index), Math.max(current, index) + 1);
  useMail.setState({ selected: selected.union(new Set(range.flatMap((row) => row?.threadId ?? []))) });
}

/** Among the conversations that are loaded. */
export function selectWhere(test: (emails: Email[]) => boolean): void {
  const state = useMail.getState();
  const loaded = state.rows?.flatMap((row) => (row && state.threads.has(row.threadId) ? row.threadId : [])) ?? [];
  useMail.setState({ selected: new Set(loaded.filter((threadId) => test(conversationOf(state, threadId)))) });
}
