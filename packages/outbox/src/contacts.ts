/** The people that an account writes to, ranked by how often and how lately. */
import { canonicalAddress, DAY_MS, rowsOf, type Sql, storableText } from '@postern/platform';
import type { PreparedMessage } from './prepare.ts';

/** A message counts half as much as one that is this much newer. Scores only ever grow, so none needs rewriting. */
const HALF_LIFE_MS = 90 * DAY_MS;
const SCORE_EPOCH = Date.UTC(2025, 0);

export interface Contact {
  email: string;
  name: string | null;
  sentCount: number;
  lastSentAt: number;
}

export interface Correspondence {
  accountId: number;
  address: string;
}

export async function rememberContacts(sql: Sql, messages: PreparedMessage[], now: number): Promise<void> {
  const rows = messages.flatMap(({ owner, recipients, own }) => {
    const { to = [], cc = [], bcc = [] } = own.summary;
    const named = [...to, ...cc, ...bcc].filter(({ name }) => name);
    const names = new Map(named.map(({ email, name }) => [canonicalAddress(email), name]));
    return recipients.map(({ address: spelling }) => {
      const address = canonicalAddress(spelling) ?? spelling;
      return { account_id: owner.id, address, spelling, name: names.get(address) };
    });
  });
  if (rows.length === 0) return;
  await sql`
    insert into contacts (account_id, address, spelling, name, sent_count, score, last_sent_at)
    select account_id, address, max(spelling), max(name), count(*),
      count(*) * ${2 ** ((now - SCORE_EPOCH) / HALF_LIFE_MS)}::float8, ${now}::bigint
    from ${rowsOf(sql, 'contacts', rows)}
    group by account_id, address
    on conflict (account_id, address) do update set
      spelling = excluded.spelling,
      name = coalesce(excluded.name, contacts.name),
      sent_count = contacts.sent_count + excluded.sent_count,
      score = contacts.score + excluded.score,
      last_sent_at = excluded.last_sent_at`;
}

/** For each pair, whether the account has written to the address. One query serves all. */
export async function haveWrittenTo(sql: Sql, pairs: Correspondence[]): Promise<boolean[]> {
  if (pairs.length === 0) return [];
  const rows = await sql<{ isKnown: boolean }[]>`
    select exists (select from contacts where account_id = given.account_id and address = given.address) as is_known
    from unnest(
      ${pairs.map(({ accountId }) => accountId)}::bigint[],
      ${pairs.map(({ address }) => canonicalAddress(address) ?? '')}::text[]
    ) with ordinality as given (account_id, address, position)
    order by position`;
  return rows.map(({ isKnown }) => isKnown);
}

/** Those in whose name or address each word of the query starts a word, whatever its case or accents. Best first. */
export async function findContacts(sql: Sql, accountId: number, query: string, limit: number): Promise<Contact[]> {
  const words = fold(storableText(query))
    .split(/[\s,<>"]+/)
    .filter(Boolean);
  const patterns = words.map((word) => {
    const boundary = /^[a-z\d]/.test(word) ? '(?<![a-z\\d])' : '';
    return new RegExp(boundary + RegExp.escape(word));
  });
  const ranked = sql<Contact[]>`
    select spelling as email, name, sent_count, last_sent_at from contacts
    where account_id = ${accountId} order by score desc, address`;
  const found: Contact[] = [];
  for await (const page of ranked.cursor(2000)) {
    for (const contact of page) {
      const text = fold(`${contact.name ?? ''} ${contact.email}`);
      if (patterns.every((pattern) => pattern.test(text)) && found.push(contact) === limit) return found;
    }
  }
  return found;
}

function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}
