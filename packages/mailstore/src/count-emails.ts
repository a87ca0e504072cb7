import type { AccountReader } from './account-reader.ts';
import type { EmailFilter } from './email-query.ts';
import { FilterSql } from './filter-sql.ts';
import type { Counts } from './model.ts';

/** The counts that a mailbox would have if it held the emails that match. */
export async function countEmails(reader: AccountReader, filter: EmailFilter): Promise<Counts> {
  const clauses = new FilterSql(reader);
  const statement = `
    select coalesce(sum(total), 0)::bigint as total_emails, coalesce(sum(unread), 0)::bigint as unread_emails,
      count(*) as total_threads, count(*) filter (where unread > 0) as unread_threads
    from (
      select count(*) as total, count(*) filter (where not keywords && '{$seen,$draft}') as unread
      from ${await clauses.matches(filter)}
      group by thread_id
    ) as by_thread`;
  return clauses.row<Counts>(statement);
}
