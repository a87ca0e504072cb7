/** One query tree for every protocol: the mailstore's conditions, and those on a message's text. */
import type { EmailFilter } from '@postern/mailstore';

/** The columns of the index. The body is first, because FTS5 stores the first column's positions most tightly. */
export const COLUMNS = ['body', 'subject', 'from', 'to', 'cc', 'bcc', 'list', 'filename'] as const;
export type Column = (typeof COLUMNS)[number];

/** `text` is every column. */
export type Field = Column | 'text';

/** Tokens that follow one another in a field. */
export interface Phrase {
  kind: 'phrase';
  field: Field;
  /** None at all match no message. */
  tokens: string[];
  /** The last token may be the start of a longer one. */
  isPrefix: boolean;
}

/**
 * Characters to be found anywhere, even within a word, as in IMAP (RFC 9051 §6.4.4). Here `text` takes in every
 * header. An empty `text` asks only that the header is present.
 */
export type Fragment = { text: string } & (
  | { field: 'text' | 'body' | 'subject' | 'from' | 'to' | 'cc' | 'bcc' }
  | { field: 'header'; name: string }
);

type Tree<Leaf> = Leaf | { kind: 'and' | 'or'; operands: Tree<Leaf>[] } | { kind: 'not'; operand: Tree<Leaf> };

export type SearchFilter = Tree<
  Phrase | { kind: 'contains'; fragment: Fragment } | Exclude<EmailFilter, { kind: 'and' | 'or' | 'not' }>
>;

/** What the index can answer alone. */
export type IndexFilter = Tree<Phrase | Extract<EmailFilter, { kind: 'receivedBefore' }>>;

export function leavesOf(filter: SearchFilter): SearchFilter[] {
  if ('operands' in filter) return filter.operands.flatMap(leavesOf);
  return filter.kind === 'not' ? leavesOf(filter.operand) : [filter];
}

/** Whether the text of an attached document could change the answer. */
export function readsBody(filter: SearchFilter): boolean {
  const fields = leavesOf(filter).map((leaf) => {
    if (leaf.kind === 'contains') return leaf.fragment.field;
    return leaf.kind === 'phrase' ? leaf.field : undefined;
  });
  return fields.includes('text') || fields.includes('body');
}

export function isIndexFilter(filter: SearchFilter): filter is IndexFilter {
  return leavesOf(filter).every(({ kind }) => kind === 'phrase' || kind === 'receivedBefore');
}

export function isEmailFilter(filter: SearchFilter): filter is EmailFilter {
  return leavesOf(filter).every(({ kind }) => kind !== 'phrase' && kind !== 'contains');
}

/** The same filter without brackets that mean nothing, so that operands of one `and` or `or` lie side by side. */
export function flatten(filter: SearchFilter): SearchFilter {
  if (filter.kind === 'not') return { kind: 'not', operand: flatten(filter.operand) };
  if (!('operands' in filter)) return filter;
  const { kind } = filter;
  const operands = filter.operands.map(flatten).flatMap((each) => (each.kind === kind ? each.operands : [each]));
  return operands.length === 1 && operands[0] ? operands[0] : { kind, operands };
}
