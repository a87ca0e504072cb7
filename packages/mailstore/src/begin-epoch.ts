import { randomBytes } from 'node:crypto';
import type { Sql } from '@postern/platform';
import { LIMITS } from './model.ts';

/** More than one account can use. */
const IDS_PER_MS = 20;

export function newEpoch(): string {
  return randomBytes(4).toString('hex');
}

/**
 * Makes every client of a restored shard start afresh. What the lost server did after the backup is unknown, so ids
 * skip as many as it could have issued in `elapsedMs`, and UIDVALIDITY as far as it could have run ahead of the clock.
 */
export async function beginEpoch(sql: Sql, elapsedMs: number): Promise<void> {
  await sql`
    update mail_accounts set
      epoch = ${newEpoch()},
      last_id = last_id + ${elapsedMs * IDS_PER_MS}::bigint,
      last_uid_validity = greatest(last_uid_validity, ${Math.ceil(Date.now() / 1000)}) + ${LIMITS.mailboxes}`;
  await sql`
    update mailboxes set uid_validity = last_uid_validity + numbered.position
    from mail_accounts, (select account_id, id, row_number() over (partition by account_id) as position from mailboxes) numbered
    where mail_accounts.account_id = mailboxes.account_id
      and (numbered.account_id, numbered.id) = (mailboxes.account_id, mailboxes.id)`;
  await sql`
    update mail_accounts
    set last_uid_validity = (select max(uid_validity) from mailboxes where account_id = mail_accounts.account_id)`;
}
