/** The conditions of an email filter that search text (RFC 8621 §4.4.1), and `query`, which takes what people type. */
import type { Mailbox } from '@postern/mailstore';
import { matchHeader, matchText, parseQuery, type SearchFilter } from '@postern/search';
import { z } from 'zod';
import { condition, type FilterGrammar } from '../jmap/standard-query.ts';
import { isObject } from '../jmap/values.ts';

const FIELDS = ['text', 'from', 'to', 'cc', 'bcc', 'subject', 'body'] as const;
const EVERYTHING: SearchFilter = { kind: 'and', operands: [] };

const text = z.string().max(20_000);
const header = z.tuple([text.regex(/^[!-9;-~]+$/, 'This is not the name of a header'), text.optional()]);

/** `mailboxes` are needed only if the filter `hasQuery`. */
export function textConditions(mailboxes: Mailbox[]): FilterGrammar<SearchFilter>['conditions'] {
  const leaf = <Value>(schema: z.ZodType<Value>, build: (value: Value) => SearchFilter) =>
    condition(schema.nullable(), (value) => (value === null ? EVERYTHING : build(value)));
  return {
    ...Object.fromEntries(FIELDS.map((field) => [field, leaf(text, (given) => matchText(field, given))])),
    header: leaf(header, ([name, value]) => matchHeader(name, value)),
    query: leaf(z.string(), (given) => parseQuery(given, { mailboxes, now: Date.now() })),
  };
}

export function hasQuery(filter: unknown): boolean {
  if (!isObject(filter)) return false;
  return 'query' in filter || (Array.isArray(filter.conditions) && filter.conditions.some(hasQuery));
}
