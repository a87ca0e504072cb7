import type { AccountReader } from './account-reader.ts';
import { countEmails } from './count-emails.ts';
import { arrivalOrderOf, conjunctsOf, type EmailListing, type EmailPage, type EmailQuery } from './email-query.ts';
import type { HitList } from './hit-list.ts';
import { matchEmails, type Matches } from './match-emails.ts';
import { matchHits, narrowingOf } from './match-hits.ts';
import type { EmailRef } from './model.ts';
import { pageMailbox } from './page-mailbox.ts';

/** One page of the emails that match. Null if the query has an anchor that is not among them. */
export async function queryEmails(reader: AccountReader, query: EmailQuery): Promise<EmailPage | null> {
  const mailboxId = indexedMailboxOf(query);
  if (mailboxId !== undefined) return pageMailbox(reader, mailboxId, arrivalOrderOf(query.sort) ?? 'desc', query);

  const { anchor, limit, needsTotal } = query;
  const isCountable = arrivalOrderOf(query.sort) !== undefined && narrowingOf(query.filter) === undefined;
  const needsAll = (needsTotal && !isCountable) || anchor !== undefined || query.position < 0;
  const wanted = needsAll ? Infinity : query.position + limit;
  const { emails, isWhole } = await listEmails(reader, query, wanted);

  let origin = query.position < 0 ? emails.length : 0;
  if (anchor) origin = emails.findIndex(({ key, threadId }) => key === anchor.key && threadId === anchor.threadId);
  if (origin < 0) return null;
  const position = Math.max(0, origin + query.position);

  let total = isWhole ? emails.length : undefined;
  if (needsTotal)
    total ??= (await countEmails(reader, query.filter))[query.collapseThreads ? 'totalThreads' : 'totalEmails'];
  return { emails: emails.slice(position, position + limit), position, total };
}

/** The mailbox, if the listing is one mailbox in an order that its index has. */
export function indexedMailboxOf({ filter, sort, collapseThreads }: EmailListing): number | undefined {
  const [only, ...others] = conjunctsOf(filter);
  const order = arrivalOrderOf(sort);
  const isIndexed = order === 'desc' || (order === 'asc' && !collapseThreads);
  return only?.kind === 'inMailbox' && others.length === 0 && isIndexed ? only.mailboxId : undefined;
}

/** The start of the list: at least `wanted` emails, if there are that many. */
async function listEmails(
  reader: AccountReader,
  query: EmailQuery,
  wanted: number,
): Promise<Matches<EmailRef[] | HitList>> {
  const { collapseThreads } = query;
  const [narrowing, order] = [narrowingOf(query.filter), arrivalOrderOf(query.sort)];
  if (narrowing && order) {
    const emails = await matchHits(reader, narrowing, { order, collapseThreads }, wanted);
    return { emails, isWhole: emails.length < wanted };
  }
  if (!collapseThreads) return matchEmails(reader, query, wanted);
  for (let count = wanted * 4; ;) {
    const { emails, isWhole } = await matchEmails(reader, query, count);
    const firsts = firstOfEachThread(emails);
    if (firsts.length >= wanted || isWhole) return { emails: firsts, isWhole };
    count = emails.length * 8;
  }
}

export function firstOfEachThread<Ref extends EmailRef>(emails: Ref[]): Ref[] {
  const seen = new Set<number>();
  return emails.filter(({ threadId }) => !seen.has(threadId) && seen.add(threadId));
}
