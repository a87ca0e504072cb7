/** RFC 3501 §2.3.2: a message is recent in the first session that is told of it, and in no other. It makes no history. */
import type { AccountReader } from './account-reader.ts';
import type { MailboxView } from './mailbox-view.ts';
import type { Mailbox } from './model.ts';

/** Takes for one session the UIDs in the view that nobody has taken, on any node. `to` is exclusive. */
export async function claimRecent(view: MailboxView): Promise<{ from: number; to: number } | undefined> {
  const { reader, mailboxId, uidNext: to } = view;
  if (view.recentUid >= to) return undefined;
  view.recentUid = to;
  const [claim] = await reader.sql<{ firstUid: number }[]>`
    with before as (
      select coalesce(recent_uid, 1) as first_uid from mailboxes
      where account_id = ${reader.accountId} and id = ${mailboxId} for update
    )
    update mailboxes set recent_uid = ${to} from before
    where account_id = ${reader.accountId} and id = ${mailboxId} and first_uid < ${to}
    returning first_uid`;
  return claim && { from: claim.firstUid, to };
}

export async function countRecent({ sql, accountId }: AccountReader, { id }: Mailbox): Promise<number> {
  const [row] = await sql<{ count: number }[]>`
    select case when recent_uid is null then total_emails else (
      select count(*) from memberships where account_id = ${accountId} and mailbox_id = ${id} and uid >= recent_uid
    ) end as count
    from mailboxes where account_id = ${accountId} and id = ${id}`;
  return row?.count ?? 0;
}
