import type { AccountReader, AccountWriter } from '@postern/mailstore';
import { SPAM_CHANNEL } from '../classifier/stored-model.ts';

export interface SpamSettings {
  /** Whether the user's moves count for others too: in reputation, and in the site's model. */
  sharesReports: boolean;
}

export const SETTINGS_TYPE = 'SpamSettings';

export async function readSpamSettings({
  sql,
  accountId,
}: Pick<AccountReader, 'sql' | 'accountId'>): Promise<SpamSettings> {
  const [row] = await sql<SpamSettings[]>`select shares_reports from spam_settings where account_id = ${accountId}`;
  return row ?? { sharesReports: true };
}

export async function saveSpamSettings(writer: AccountWriter, { sharesReports }: SpamSettings): Promise<void> {
  await writer.sql`
    insert into spam_settings values (${writer.accountId}, ${sharesReports})
    on conflict (account_id) do update set shares_reports = excluded.shares_reports`;
  await writer.sql`select pg_notify(${SPAM_CHANNEL}, '')`;
  writer.record(SETTINGS_TYPE, 0, 'updated');
}
