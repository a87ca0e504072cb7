import { type Address, parseAddress } from '@postern/platform';
import { type Account, accountColumns } from './account.ts';
import type { DirectoryContext } from './context.ts';

export type Resolution =
  /** One account, or the members of a group; and the addresses elsewhere that an alias forwards to. */
  | { kind: 'local'; accounts: Account[]; forwards: string[] }
  /** Our domain, but nobody has this address. */
  | { kind: 'unknown' }
  /** Not our domain. */
  | { kind: 'remote' };

/**
 * Finds who gets mail for an address: the exact address, then the address without its plus tag, then the catch-all.
 * Only hits are cached, so a new user is seen at once. Rejects when the database is down.
 */
export function recipientResolver(context: DirectoryContext): (address: string) => Promise<Resolution> {
  const cached = context.cache<Resolution>(({ kind }) => kind === 'local');
  return (address) => cached(address, () => resolve(context, address));
}

async function resolve(context: DirectoryContext, address: string): Promise<Resolution> {
  const sql = context.database;
  // RFC 5321 §4.5.1: postmaster needs no domain.
  if (address.toLowerCase() === 'postmaster') {
    const [first] = await sql<{ name: string }[]>`
      select name from domains order by name = 'example.test', created_at, name limit 1`;
    return first ? resolve(context, `postmaster@${first.name}`) : { kind: 'unknown' };
  }
  const parsed = parseAddress(address);
  if (!parsed) return { kind: 'remote' };

  const candidates = candidatesFor(parsed);
  const [ours, owners] = await Promise.all([
    sql`select from domains where name = ${parsed.domain}`,
    sql<(Account & { candidate: string; forwardTo: string | null })[]>`
      select named.address as candidate, forward_to, ${accountColumns(sql, context.settings)}
      from (
        select address, id as account_id, null as forward_to from accounts where address = any(${candidates}::text[])
        union all
        select address, account_id, forward_to from aliases where address = any(${candidates}::text[])
      ) named
      left join accounts on accounts.id = named.account_id`,
  ]);
  if (ours.length === 0) return { kind: 'remote' };

  const byCandidate = Map.groupBy(owners, ({ candidate }) => candidate);
  const best = candidates.map((candidate) => byCandidate.get(candidate)).find(Boolean);
  const isPostmaster = candidates.includes(`postmaster@${parsed.domain}`);
  if (best) {
    const accounts = best.filter(({ forwardTo }) => forwardTo === null);
    return { kind: 'local', accounts, forwards: best.flatMap(({ forwardTo }) => forwardTo ?? []) };
  }
  const accounts = isPostmaster ? await standInPostmaster(context, parsed.domain) : [];
  return accounts.length > 0 ? { kind: 'local', accounts, forwards: [] } : { kind: 'unknown' };
}

function candidatesFor({ local, domain }: Address): string[] {
  const untagged = local.split('+')[0] || local;
  return [...new Set([local, untagged, '*'])].map((part) => `${part}@${domain}`);
}

/** Every domain must take mail for postmaster: its first admin or user does, and failing those the server's. */
async function standInPostmaster({ database: sql, settings }: DirectoryContext, domain: string): Promise<Account[]> {
  const columns = accountColumns(sql, settings);
  const own = await sql<Account[]>`
    select ${columns} from accounts where domain = ${domain} order by is_admin desc, id limit 1`;
  return own.length > 0 ? own : sql<Account[]>`select ${columns} from accounts order by is_admin desc, id limit 1`;
}
