/** Each account's sending limits and hold. Callers hold the accounts' locks, so the counts are exact on every node. */
import { rowsOf, type Settings, type Sql } from '@postern/platform';
import { LOCAL, SendRefusal } from './model.ts';
import type { PreparedMessage } from './prepare.ts';

const HOUR_MS = 3_600_000;
const PUBLIC_LIMITS = { hourly: 1000, daily: 5000 };

/** The limits and counts are of recipients in other domains, in this hour and this day by UTC. */
export interface SenderState {
  accountId: number;
  hour: number;
  hourCount: number;
  dayCount: number;
  hourlyLimit: number;
  dailyLimit: number;
  holdReason: string | null;
}

type StoredSender = Omit<SenderState, 'hourlyLimit' | 'dailyLimit'> &
  Record<'hourlyLimit' | 'dailyLimit', number | null>;

export async function loadSenders(
  sql: Sql,
  settings: Settings,
  accountIds: number[],
): Promise<Map<number, SenderState>> {
  const rows = await sql<StoredSender[]>`select * from outbox_senders where account_id = any(${accountIds}::bigint[])`;
  const stored = new Map(rows.map((row) => [row.accountId, row]));
  const hour = Math.floor(Date.now() / HOUR_MS);
  const fallback = settings.isLocal ? { hourly: Infinity, daily: Infinity } : PUBLIC_LIMITS;

  const stateOf = (accountId: number, row: StoredSender | undefined): SenderState => ({
    accountId,
    hour,
    hourCount: row?.hour === hour ? row.hourCount : 0,
    dayCount: row && Math.floor(row.hour / 24) === Math.floor(hour / 24) ? row.dayCount : 0,
    hourlyLimit: row?.hourlyLimit ?? settings.sendLimitHourly ?? fallback.hourly,
    dailyLimit: row?.dailyLimit ?? settings.sendLimitDaily ?? fallback.daily,
    holdReason: row?.holdReason ?? null,
  });
  return new Map(accountIds.map((id) => [id, stateOf(id, stored.get(id))]));
}

/**
 * Counts a message against its account, and applies the account's hold. Past a limit, authored mail is refused. Other
 * mail has nobody to hear a refusal, and is not counted, or a stranger could use up a user's allowance.
 */
export function admit<Message extends PreparedMessage>(sender: SenderState, message: Message): Message {
  if (message.kind === 'authored') {
    const count = message.recipients.filter(({ destination }) => destination !== LOCAL).length;
    if (count > 0 && sender.dayCount + count > sender.dailyLimit) throw pastLimit(sender.dailyLimit, 'a day');
    if (count > 0 && sender.hourCount + count > sender.hourlyLimit) throw pastLimit(sender.hourlyLimit, 'an hour');
    sender.hourCount += count;
    sender.dayCount += count;
  }
  return sender.holdReason === null ? message : { ...message, holdReason: message.holdReason ?? sender.holdReason };
}

export async function saveCounts(sql: Sql, senders: Iterable<SenderState>): Promise<void> {
  const rows = Array.from(senders, ({ accountId, hour, hourCount, dayCount }) => ({
    account_id: accountId,
    hour,
    hour_count: hourCount,
    day_count: dayCount,
  }));
  await sql`
    insert into outbox_senders select * from ${rowsOf(sql, 'outbox_senders', rows)}
    on conflict (account_id) do update
    set (hour, hour_count, day_count) = (excluded.hour, excluded.hour_count, excluded.day_count)`;
}

/** A hold knows its mail by the reason, so the mail takes on a new one too. */
export async function saveHold(sql: Sql, accountId: number, reason: string | null): Promise<void> {
  const [sender] = await sql<StoredSender[]>`select * from outbox_senders where account_id = ${accountId}`;
  const earlier = sender?.holdReason ?? null;
  await sql`
    insert into outbox_senders (account_id, hold_reason) values (${accountId}, ${reason})
    on conflict (account_id) do update set hold_reason = excluded.hold_reason`;
  if (reason !== null && earlier !== null && reason !== earlier) {
    await sql`
      update outbox_recipients set hold_reason = ${reason}
      where account_id = ${accountId} and not is_finished and hold_reason = ${earlier}`;
  }
}

/** Null goes back to the server's default, and undefined changes nothing. */
export async function saveLimits(
  sql: Sql,
  accountId: number,
  { hourly, daily }: { hourly?: number | null | undefined; daily?: number | null | undefined },
): Promise<void> {
  await sql`insert into outbox_senders (account_id) values (${accountId}) on conflict do nothing`;
  if (hourly !== undefined)
    await sql`update outbox_senders set hourly_limit = ${hourly} where account_id = ${accountId}`;
  if (daily !== undefined) await sql`update outbox_senders set daily_limit = ${daily} where account_id = ${accountId}`;
}

function pastLimit(limit: number, period: string): SendRefusal {
  return new SendRefusal(
    'rateLimit',
    `This account may write to ${limit} outside recipients ${period}. Try again later.`,
  );
}
