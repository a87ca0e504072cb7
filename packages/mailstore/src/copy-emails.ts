/** New emails with the bytes of old ones. */
import type { AccountReader, EmailRow } from './account-reader.ts';
import type { Mailstore } from './mailstore.ts';
import type { AccountRef, Email } from './model.ts';
import { linksOf, type PreparedEmail } from './prepare-emails.ts';
import { rowsWith } from './rows-with.ts';
import { withSummary } from './stored-summary.ts';

/** What `addEmail` needs to make the same message again. */
export interface PreparedCopy {
  prepared: PreparedEmail;
  prefix: string;
}

/** By key, for an account on the same shard, which already holds the bytes. Emails that do not exist are left out. */
export async function prepareCopies(
  { sql, accountId }: Pick<AccountReader, 'sql' | 'accountId'>,
  keys: number[],
): Promise<Map<number, PreparedCopy>> {
  const copyOf = ({ blob, size, prefix, summary }: Email): PreparedCopy => ({
    prefix,
    prepared: {
      blob: { hash: blob, records: [] },
      size: size - Buffer.byteLength(prefix),
      summary,
      links: linksOf(summary),
    },
  });
  const emails =
    keys.length === 0
      ? []
      : await sql<EmailRow[]>`
    select key, size, encode(blob, 'hex') as blob, prefix, summary, has_attachment
    from ${rowsWith(sql, 'emails', accountId, keys)}`;
  return new Map(emails.map((email) => [email.key, copyOf(withSummary(email))]));
}

/** The same for any other account. If that is on another shard, its writer brings the bytes over. */
export function prepareCopiesFrom(
  mailstore: Mailstore,
  from: AccountRef,
  keys: number[],
): Promise<Map<number, PreparedCopy>> {
  return mailstore.follow(from, async () => {
    const { shard } = from;
    const copies = await prepareCopies(mailstore.reader(from), keys);
    for (const { prepared } of copies.values()) prepared.blob.shard = shard;
    return copies;
  });
}
