/** JMAP's filters and sorts of emails (RFC 8621 §4.4), put into the mailstore's terms. */
import {
  type AccountReader,
  type EmailFilter,
  type EmailListing,
  type EmailOrder,
  type EmailRef,
  type KeywordTest,
  type Mailbox,
  mailboxIds,
  queryEmails,
} from '@postern/mailstore';
import { isEmailFilter, type SearchFilter } from '@postern/search';
import { z } from 'zod';
import { collationOf } from '../jmap/collations.ts';
import { type AccountCall, parseArguments, parseId, readState } from '../jmap/method.ts';
import { checkGetSize } from '../jmap/standard-get.ts';
import { type Comparator, condition, type FilterGrammar, parseFilter, parseSort } from '../jmap/standard-query.ts';
import { id, type JsonObject, strings, unsignedInt, utcDate } from '../jmap/values.ts';
import { CORE_LIMITS } from '../limits.ts';
import { hasQuery, textConditions } from './text-conditions.ts';

const EVERYTHING: EmailFilter = { kind: 'and', operands: [] };
const NOTHING: EmailFilter = { kind: 'or', operands: [] };

const keywordSchema = z
  .string()
  .regex(/^[!-~]{1,255}$/, 'A keyword is 1 to 255 visible ASCII characters')
  .toLowerCase();
const keywordComparator = z.object({ keyword: keywordSchema });

export const EMAIL_ORDERS: Record<string, (given: Comparator) => EmailOrder> = {
  receivedAt: ({ isAscending }) => ({ by: 'receivedAt', isAscending }),
  sentAt: ({ isAscending }) => ({ by: 'sentAt', isAscending }),
  size: ({ isAscending }) => ({ by: 'size', isAscending }),
  from: (given) => textOrder('from', given),
  to: (given) => textOrder('to', given),
  subject: (given) => textOrder('subject', given),
  hasKeyword: (given) => keywordOrder('email', given),
  allInThreadHaveKeyword: (given) => keywordOrder('allInThread', given),
  someInThreadHaveKeyword: (given) => keywordOrder('someInThread', given),
};

export async function parseListing(
  call: AccountCall,
  { filter, sort, collapseThreads }: { filter: JsonObject; sort: JsonObject[]; collapseThreads: boolean },
): Promise<EmailListing> {
  const parsed = await parseEmailFilter(call, filter);
  const orders = parseSort(EMAIL_ORDERS, sort);
  // The hits must be no older than the state that the client is given.
  if (!isEmailFilter(parsed)) await readState(call, 'Email');
  return { filter: await call.api.search.resolve(call.account, parsed), sort: orders, collapseThreads };
}

export async function parseEmailFilter(call: AccountCall, filter: JsonObject): Promise<SearchFilter> {
  return parseFilter(grammarOf(call, hasQuery(filter) ? await call.reader.mailboxes() : []), filter);
}

/** For a /get without ids, which is refused if there are more than it may return. */
export async function listAllEmails(reader: AccountReader, options: { collapseThreads: boolean }): Promise<EmailRef[]> {
  const window = { position: 0, limit: CORE_LIMITS.maxObjectsInGet + 1, needsTotal: false };
  const { emails = [] } = (await queryEmails(reader, { filter: EVERYTHING, sort: [], ...options, ...window })) ?? {};
  checkGetSize(emails.length);
  return emails;
}

function grammarOf(call: AccountCall, mailboxes: Mailbox[]): FilterGrammar<SearchFilter> {
  const leaf = <Value>(schema: z.ZodType<Value>, build: (value: Value) => EmailFilter) =>
    condition(schema.nullable(), (value) => (value === null ? EVERYTHING : build(value)));
  const has = (scope: KeywordTest['scope'], keyword: string): EmailFilter => ({ kind: 'keyword', scope, keyword });
  const not = (operand: EmailFilter): EmailFilter => ({ kind: 'not', operand });
  return {
    all: (operands) => ({ kind: 'and', operands }),
    any: (operands) => ({ kind: 'or', operands }),
    not: (operand) => ({ kind: 'not', operand }),
    conditions: {
      ...textConditions(mailboxes),
      inMailbox: leaf(id, (given) => {
        const mailboxId = parseId(call, mailboxIds, given);
        return mailboxId === null ? NOTHING : { kind: 'inMailbox', mailboxId };
      }),
      inMailboxOtherThan: leaf(strings, (ids) => ({
        kind: 'inMailboxOtherThan',
        mailboxIds: [...new Set(ids)].flatMap((given) => parseId(call, mailboxIds, given) ?? []),
      })),
      before: leaf(utcDate, (time) => ({ kind: 'receivedBefore', time: wholeSecondFrom(time) })),
      after: leaf(utcDate, (time) => not({ kind: 'receivedBefore', time: wholeSecondFrom(time) })),
      minSize: leaf(unsignedInt, (bytes) => not({ kind: 'smallerThan', bytes })),
      maxSize: leaf(unsignedInt, (bytes) => ({ kind: 'smallerThan', bytes })),
      hasKeyword: leaf(keywordSchema, (keyword) => has('email', keyword)),
      notKeyword: leaf(keywordSchema, (keyword) => not(has('email', keyword))),
      allInThreadHaveKeyword: leaf(keywordSchema, (keyword) => has('allInThread', keyword)),
      someInThreadHaveKeyword: leaf(keywordSchema, (keyword) => has('someInThread', keyword)),
      noneInThreadHaveKeyword: leaf(keywordSchema, (keyword) => not(has('someInThread', keyword))),
      hasAttachment: leaf(z.boolean(), (wanted) =>
        wanted ? { kind: 'hasAttachment' } : not({ kind: 'hasAttachment' }),
      ),
    },
  };
}

/** Clients see `receivedAt` without its milliseconds, and a filter must agree with what they see. */
function wholeSecondFrom(time: number): number {
  return Math.ceil(time / 1000) * 1000;
}

function textOrder(by: 'from' | 'to' | 'subject', { isAscending, collation }: Comparator): EmailOrder {
  return { by, isAscending, compare: collationOf(collation) };
}

function keywordOrder(scope: KeywordTest['scope'], given: Comparator): EmailOrder {
  return { by: 'keyword', scope, ...parseArguments(keywordComparator, given), isAscending: given.isAscending };
}
