import { canonicalAddress, PosternError, type Sql } from '@postern/platform';
import type { Account } from './account.ts';
import type { DirectoryContext } from './context.ts';
import { checkOwnAddress } from './domains.ts';

export interface Alias {
  address: string;
  targets: string[];
}

/** An account, or an address at another server. */
export type AliasTarget = Account | string;

/** Further addresses for accounts, and forwards. An alias with several targets is a group; `*@domain` is the catch-all. */
export class Aliases {
  readonly #context: DirectoryContext;

  constructor(context: DirectoryContext) {
    this.#context = context;
  }

  /** Makes the alias, or adds to its targets. */
  async add(alias: string, targets: AliasTarget[]): Promise<void> {
    await this.#context.change((sql) => insertAlias(sql, alias, targets));
  }

  /** Removes the given targets, or with none given the whole alias. */
  async remove(alias: string, targets: AliasTarget[]): Promise<void> {
    await this.#context.change(async (sql) => {
      const { count } = await sql`
        delete from aliases
        where address = ${canonicalAddress(withStar(alias))}
          and (${targets.length === 0}::boolean or account_id = any(${idsOf(targets)}::bigint[])
            or lower(forward_to) = any(${forwardsOf(targets).map((target) => target.toLowerCase())}::text[]))`;
      if (count === 0)
        throw new PosternError('noSuchAlias', `There is no such alias or target. See \`postern alias list\`.`);
    });
  }

  async list(): Promise<Alias[]> {
    return this.#context.database<Alias[]>`
      select aliases.address, array_agg(coalesce(accounts.address, forward_to) order by accounts.address, forward_to) as targets
      from aliases left join accounts on accounts.id = aliases.account_id
      group by aliases.address order by aliases.address`;
  }

  /** The account's own address first, then the aliases that reach it. */
  async addressesOf(account: Account): Promise<string[]> {
    const aliases = await this.#context.database<{ address: string }[]>`
      select address from aliases where account_id = ${account.id} order by address`;
    return [account.address, ...aliases.map(({ address }) => address)];
  }

  /** The aliases that reach the account and somebody else too. */
  async groupsOf(account: Account): Promise<string[]> {
    const groups = await this.#context.database<{ address: string }[]>`
      select address from aliases as own
      where account_id = ${account.id}
        and exists (select from aliases where address = own.address and account_id is distinct from own.account_id)
      order by address`;
    return groups.map(({ address }) => address);
  }
}

export async function insertAlias(sql: Sql, alias: string, targets: AliasTarget[]): Promise<void> {
  const { address, domain } = await checkOwnAddress(sql, withStar(alias));
  const taken = await sql`select from accounts where address = ${address}`;
  if (taken.length > 0) throw new PosternError('addressTaken', `${address} is a user, and so cannot be an alias.`);
  await sql`
    insert into aliases (address, domain, account_id, forward_to)
    select ${address}::text, ${domain}::text, unnest(${idsOf(targets)}::bigint[]), null
    union all
    select ${address}, ${domain}, null, unnest(${forwardsOf(targets)}::text[])
    on conflict do nothing`;
}

function idsOf(targets: AliasTarget[]): number[] {
  return targets.flatMap((target) => (typeof target === 'string' ? [] : target.id));
}

function forwardsOf(targets: AliasTarget[]): string[] {
  return targets.filter((target) => typeof target === 'string');
}

/** Postfix spells the catch-all `@domain`. */
function withStar(alias: string): string {
  return alias.trim().replace(/^@/, '*@');
}
