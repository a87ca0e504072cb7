import { DAY_MS, rowsOf, type Sql } from '@postern/platform';
import { AccountWriter } from './account-writer.ts';
import type { Ledger } from './ledger.ts';
import { loadExpected } from './load-ledgers.ts';
import type { PreparedEmail } from './prepare-emails.ts';

const RESEND_WINDOW_MS = 7 * DAY_MS;

/** One account's copy of a queued message. */
export interface Delivery {
  accountId: number;
  queueId: string;
  /** 32 hex digits that a sender's resend would share, or null if this must never be taken for one. */
  resendKey: string | null;
  email: PreparedEmail;
  /** Puts the email where it belongs. It runs in the transaction that writes the receipt, and so takes effect once. */
  file(writer: AccountWriter): Promise<Filed>;
}

export interface Filed {
  /** It was sent on and no copy was kept. If it comes back, it must not be dropped as a resend. */
  isOnlyPassedOn: boolean;
}

/** A job that runs again is told the outcome of its first run. */
export type DeliveryOutcome = 'delivered' | 'resend' | 'noAccount';

interface Receipts {
  /** Whether each message that has been dealt with was a resend. */
  byQueueId: Map<string, boolean>;
  resendKeys: Set<string>;
}

/** Delivers to locked accounts, each copy at most once. */
export async function deliverOnce(
  sql: Sql,
  shard: number,
  ledgers: Map<number, Ledger>,
  deliveries: Delivery[],
): Promise<DeliveryOutcome[]> {
  const [receipts] = await Promise.all([findReceipts(sql, deliveries), loadExpected(sql, ledgers, deliveries)]);
  const written: object[] = [];

  async function deliver(delivery: Delivery): Promise<DeliveryOutcome> {
    const { accountId, queueId, resendKey } = delivery;
    const ledger = ledgers.get(accountId);
    if (!ledger) return 'noAccount';
    let isResend = receipts.byQueueId.get(`${accountId} ${queueId}`);
    if (isResend === undefined) {
      isResend = resendKey !== null && receipts.resendKeys.has(`${accountId} ${resendKey}`);
      const filed = isResend ? undefined : await delivery.file(new AccountWriter(sql, shard, ledger));
      const resend_key = filed && !filed.isOnlyPassedOn ? resendKey : null;
      receipts.byQueueId.set(`${accountId} ${queueId}`, isResend);
      receipts.resendKeys.add(`${accountId} ${resend_key}`);
      written.push({ account_id: accountId, queue_id: queueId, at: ledger.now, is_resend: isResend, resend_key });
    }
    return isResend ? 'resend' : 'delivered';
  }

  const outcomes: DeliveryOutcome[] = [];
  for (const delivery of deliveries) outcomes.push(await deliver(delivery));
  await sql`insert into receipts select * from ${rowsOf(sql, 'receipts', written)}`;
  return outcomes;
}

async function findReceipts(sql: Sql, deliveries: Delivery[]): Promise<Receipts> {
  const rows = await sql<{ isResend: boolean | null; isKnown: boolean | null }[]>`
    select
      (select is_resend from receipts where account_id = given.account_id and queue_id = given.queue_id),
      (select true from receipts
       where account_id + 0 = given.account_id and resend_key = given.resend_key and at > ${Date.now() - RESEND_WINDOW_MS}
       limit 1) as is_known
    from unnest(
      ${deliveries.map(({ accountId }) => accountId)}::bigint[],
      ${deliveries.map(({ queueId }) => queueId)}::text[],
      ${deliveries.map(({ resendKey }) => resendKey)}::uuid[]
    ) with ordinality as given (account_id, queue_id, resend_key, position)
    order by position`;
  const receipts: Receipts = { byQueueId: new Map(), resendKeys: new Set() };
  for (const [index, { accountId, queueId, resendKey }] of deliveries.entries()) {
    const { isResend = null, isKnown = null } = rows[index] ?? {};
    if (isResend !== null) receipts.byQueueId.set(`${accountId} ${queueId}`, isResend);
    if (isKnown) receipts.resendKeys.add(`${accountId} ${resendKey}`);
  }
  return receipts;
}

export interface Copy {
  accountId: number;
  queueId: string;
}

/** Those of the copies for which an existing account has no receipt. */
export async function findUndelivered(sql: Sql, copies: Copy[]): Promise<Copy[]> {
  return sql<Copy[]>`
    select account_id, queue_id
    from unnest(
      ${copies.map(({ accountId }) => accountId)}::bigint[],
      ${copies.map(({ queueId }) => queueId)}::text[]
    ) as given (account_id, queue_id)
    join mail_accounts using (account_id)
    where not exists (select from receipts where account_id = given.account_id and queue_id = given.queue_id)`;
}
