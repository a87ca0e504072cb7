import type { Address } from '@postern/mime';
import type { AccountReader } from './account-reader.ts';
import type { Email, EmailRef } from './model.ts';
import { SORT_TEXTS, type StoredSummary, unpackSummary } from './stored-summary.ts';

/** What a line in a list of threads shows. */
export interface ThreadOverview {
  threadId: number;
  /** Of the thread's first email. */
  subject: string | null;
  /** Of the email that stands for the thread, as are `from` and `receivedAt`. */
  preview: string;
  from: Address | null;
  receivedAt: number;
  members: Pick<Email, 'mailboxIds' | 'keywords'>[];
}

/** The thread of each email, in order, from one statement. An email that has gone is left out. */
export async function overviewThreads(
  { sql, accountId }: AccountReader,
  emails: EmailRef[],
): Promise<ThreadOverview[]> {
  const rows = await sql<(Omit<ThreadOverview, 'preview' | 'from'> & { summary: StoredSummary })[]>`
    select shown.thread_id, shown.received_at, shown.summary,
      (select ${sql.unsafe(SORT_TEXTS.subject)} from emails
       where account_id = ${accountId} and key = (shown.email_keys ->> 0)::bigint) as subject,
      to_json(array(
        select (select json_build_object('mailboxIds', mailbox_ids, 'keywords', keywords) from emails
                where account_id = ${accountId} and key = member::bigint)
        from json_array_elements_text(shown.email_keys) as member
      )) as members
    from unnest(${emails.map(({ key }) => key)}::bigint[]) with ordinality as wanted (key, place),
      lateral (
        select thread_id, received_at, summary,
          (select email_keys from threads where account_id = ${accountId} and id = thread_id) as email_keys
        from emails where account_id = ${accountId} and key = wanted.key offset 0
      ) as shown
    order by wanted.place`;
  return rows.map(({ summary, ...overview }) => {
    const { preview, from } = unpackSummary(summary);
    return { ...overview, preview, from: from?.[0] ?? null };
  });
}
