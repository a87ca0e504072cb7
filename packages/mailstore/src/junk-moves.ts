/** Emails that a user has moved to or from Junk, noted in the same transaction, until the spam filter has learnt from them. */
import { type Fragment, rowsOf, type Sql } from '@postern/platform';
import { isStaying } from './follow-moves.ts';
import type { EmailState, Ledger } from './ledger.ts';

export const JUNK_MOVES_CHANNEL = 'junk_moves';

export interface JunkMove {
  accountId: number;
  emailKey: number;
  /** Before the first move that has not been learnt from. */
  wasInJunk: boolean;
  /** Of the latest move. */
  historyId: number;
}

export function noteJunkMoves(sql: Sql, ledgers: Ledger[]): Fragment[] {
  const rows: object[] = [];
  for (const ledger of ledgers) {
    const { accountId: account_id, historyId: history_id } = ledger.account;
    for (const [email_key, { stored, current }] of ledger.emails) {
      const direction = stored && current && junkDirection(ledger, stored, current);
      if (direction) rows.push({ account_id, email_key, history_id, was_in_junk: direction === 'out' });
    }
  }
  return rows.length === 0 ? [] : insertMoves(sql, rows);
}

/** For a move that shows in no email's mailboxes, since the client made a new email of it. */
export async function noteJunkMove(sql: Sql, { accountId, emailKey, historyId, wasInJunk }: JunkMove): Promise<void> {
  const row = { account_id: accountId, email_key: emailKey, history_id: historyId, was_in_junk: wasInJunk };
  await sql.batch(insertMoves(sql, [row]));
}

function insertMoves(sql: Sql, rows: object[]): Fragment[] {
  return [
    sql`
      insert into junk_moves select * from ${rowsOf(sql, 'junk_moves', rows)}
      on conflict (account_id, email_key) do update set history_id = excluded.history_id`,
    sql`select pg_notify(${JUNK_MOVES_CHANNEL}, '')`,
  ];
}

function junkDirection(ledger: Ledger, before: EmailState, after: EmailState): 'in' | 'out' | undefined {
  const placeIn = (role: string, { memberships }: EmailState) =>
    memberships.find(({ mailboxId }) => ledger.mailboxes.get(mailboxId)?.role === role);
  const held = placeIn('junk', before);
  if (placeIn('junk', after)) return held ? undefined : 'in';
  if (!held) return undefined;
  // Emptying Junk is no rescue, even of an email that an older label keeps alive.
  const isRescued = placeIn('inbox', after) || after.memberships.some(({ enteredAt }) => enteredAt > held.enteredAt);
  return isRescued ? 'out' : undefined;
}

export async function listJunkMoves(sql: Sql, limit: number): Promise<JunkMove[]> {
  return sql<JunkMove[]>`
    select * from junk_moves where ${isStaying(sql, sql`account_id`)} order by account_id, email_key limit ${limit}`;
}

/** If the email has moved again since it was listed, it stays on the list, as a move from where it was seen. */
export async function finishJunkMove(
  sql: Sql,
  { accountId, emailKey, historyId, wasInJunk }: JunkMove,
  seenInJunk = wasInJunk,
): Promise<void> {
  await sql`delete from junk_moves where account_id = ${accountId} and email_key = ${emailKey} and history_id = ${historyId}`;
  await sql`update junk_moves set was_in_junk = ${seenInJunk} where account_id = ${accountId} and email_key = ${emailKey}`;
}
