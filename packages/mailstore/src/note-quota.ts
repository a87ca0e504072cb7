import type { Mailstore } from './mailstore.ts';
import type { AccountRef } from './model.ts';

/** Call before showing a client the quota. One that follows the server's default changes with no write to the account. */
export async function noteQuota(mailstore: Mailstore, account: AccountRef, quotaBytes: number): Promise<void> {
  const { sql } = mailstore.reader(account);
  const [row] = await sql<{ shownQuota: number | null }[]>`
    select shown_quota from mail_accounts where account_id = ${account.id}`;
  if (row?.shownQuota === quotaBytes) return;
  await mailstore.write(account, async (writer) => {
    await writer.sql`update mail_accounts set shown_quota = ${quotaBytes} where account_id = ${account.id}`;
    if (row?.shownQuota !== null) writer.record('Quota', 0, 'updated');
  });
}
