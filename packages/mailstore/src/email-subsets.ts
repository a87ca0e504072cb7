/** Mail that is starred, large, unseen or has attachments is mostly a small share of an account, and has indexes. */
import { conjunctsOf, type EmailFilter } from './email-query.ts';
import type { Mailbox } from './model.ts';

const LARGE_BYTES = 100_000;
const UNSEEN = `not keywords @> '{$seen}'`;

/**
 * Each `where` is that of an index, and is worded unlike any filter's condition. Otherwise the planner might read such an
 * index whole, through every account, in place of a look-up by key.
 */
const SUBSETS: { where: string; isImpliedBy: (filter: EmailFilter) => boolean }[] = [
  { where: `keywords @> '{$flagged}'`, isImpliedBy: (filter) => isKeyword(filter, '$flagged') },
  { where: `size + 0 >= ${LARGE_BYTES}`, isImpliedBy: isLarge },
  { where: 'has_attachment::int = 1', isImpliedBy: ({ kind }) => kind === 'hasAttachment' },
  { where: UNSEEN, isImpliedBy: (filter) => filter.kind === 'not' && isSeenAmong(filter.operand) },
];

/** The condition of a subset that holds every match of the filter, if there is one. */
export function subsetHolding(filter: EmailFilter): string | undefined {
  const conjuncts = conjunctsOf(filter);
  return SUBSETS.find(({ isImpliedBy }) => conjuncts.some(isImpliedBy))?.where;
}

/** Whether there is such a subset, and it is not known to have more than `maxEmails`. */
export function hasSmallSubset(filter: EmailFilter, mailboxes: Mailbox[], maxEmails: number): boolean {
  const subset = subsetHolding(filter);
  if (subset !== UNSEEN) return subset !== undefined;
  return mailboxes.reduce((sum, { unseenEmails }) => sum + unseenEmails, 0) <= maxEmails;
}

function isLarge(filter: EmailFilter): boolean {
  return filter.kind === 'not' && filter.operand.kind === 'smallerThan' && filter.operand.bytes >= LARGE_BYTES;
}

function isSeenAmong(filter: EmailFilter): boolean {
  return filter.kind === 'or' ? filter.operands.some(isSeenAmong) : isKeyword(filter, '$seen');
}

function isKeyword(filter: EmailFilter, keyword: string): boolean {
  return filter.kind === 'keyword' && filter.scope === 'email' && filter.keyword === keyword;
}
