import { canonicalAddress, PosternError, type Sql, storableText, theRow } from '@postern/platform';
import { type Account, accountColumns } from './account.ts';
import { insertAlias } from './aliases.ts';
import type { DirectoryContext } from './context.ts';
import { checkOwnAddress } from './domains.ts';
import { checkForeignHash } from './foreign-hashes.ts';
import { hashPassword } from './passwords.ts';

export interface AccountDetails {
  password?: string | undefined;
  name?: string | undefined;
  quotaBytes?: number | undefined;
  isAdmin?: boolean | undefined;
}

export interface NewAccount extends AccountDetails {
  address: string;
  password: string;
  /** `password` is a bcrypt or SHA-crypt hash from another server. */
  isHashed?: boolean;
  aliases?: string[];
  shard?: number | undefined;
  /** Where this account was described, such as "Row 3". It opens any message about it. */
  source?: string;
}

export class Accounts {
  readonly #context: DirectoryContext;
  readonly #cached: (key: string, lookUp: () => Promise<Account | undefined>) => Promise<Account | undefined>;

  constructor(context: DirectoryContext) {
    this.#context = context;
    this.#cached = context.cache<Account | undefined>(Boolean);
  }

  /**
   * Adds all or none. Those that name no shard take turns among `shards`. `prepare` runs before they are committed, so no
   * account is ever seen without its mailboxes.
   */
  async add(
    wanted: NewAccount[],
    shards: number[],
    prepare: (accounts: Account[]) => Promise<void>,
  ): Promise<Account[]> {
    const hashes = await Promise.all(wanted.map((each) => naming(each, storedHashOf(each))));
    return this.#context.change(async (sql) => {
      const accounts: Account[] = [];
      for (const [index, each] of wanted.entries())
        accounts.push(await naming(each, this.#insert(sql, each, hashes[index] ?? '', shards)));
      for (const [index, each] of wanted.entries()) {
        const owner = accounts.slice(index, index + 1);
        for (const alias of each.aliases ?? []) await naming(each, insertAlias(sql, alias, owner));
      }
      await prepare(accounts);
      return accounts;
    });
  }

  byId(id: number): Promise<Account | undefined> {
    return this.#cached(String(id), async () => {
      const sql = this.#context.database;
      return (await sql<Account[]>`select ${this.#columns(sql)} from accounts where id = ${id}`)[0];
    });
  }

  async find(address: string): Promise<Account | undefined> {
    const sql = this.#context.database;
    const canonical = canonicalAddress(address.trim());
    return (await sql<Account[]>`select ${this.#columns(sql)} from accounts where address = ${canonical}`)[0];
  }

  /** As `find`, for an address that an operator typed. */
  async get(address: string): Promise<Account> {
    const account = await this.find(address);
    if (!account) throw new PosternError('noSuchUser', `There is no user ${address}. See \`postern user list\`.`);
    return account;
  }

  async list(): Promise<Account[]> {
    const sql = this.#context.database;
    return sql<Account[]>`select ${this.#columns(sql)} from accounts order by address`;
  }

  async update(account: Account, { password, name, quotaBytes, isAdmin }: AccountDetails): Promise<void> {
    const passwordHash = password === undefined ? null : await hashPassword(password);
    await this.#context.change(
      (sql) => sql`
        with signed_out as (delete from browser_sessions where account_id = ${account.id} and ${password !== undefined}::boolean)
        update accounts set
          password_hash = coalesce(${passwordHash}, password_hash),
          name = coalesce(${name === undefined ? null : storableText(name)}, name),
          quota_bytes = coalesce(${quotaBytes ?? null}, quota_bytes),
          is_admin = coalesce(${isAdmin ?? null}, is_admin)
        where id = ${account.id}`,
    );
  }

  /** Every login of a suspended account ends, on every node. Its passwords and tokens work again afterwards. */
  async setSuspended(account: Account, isSuspended: boolean): Promise<void> {
    await this.#context.change(
      (sql) => sql`update accounts set is_suspended = ${isSuspended} where id = ${account.id}`,
    );
  }

  /** The old address becomes an alias, so that no mail is refused. The new one may be an alias of this account alone. */
  rename(account: Account, newAddress: string): Promise<Account> {
    return this.#context.change(async (sql) => {
      await sql`delete from aliases where address = ${canonicalAddress(newAddress.trim())} and account_id = ${account.id}`;
      const { address, domain } = await checkFreeAddress(sql, newAddress);
      await sql`update accounts set (address, domain) = (${address}, ${domain}) where id = ${account.id}`;
      await insertAlias(sql, account.address, [account]);
      return { ...account, address };
    });
  }

  /** Only says where the account now is. Its mail is the mailstore's to move. */
  async recordShard(id: number, { from, to }: { from: number; to: number }): Promise<void> {
    await this.#context.change((sql) => sql`update accounts set shard = ${to} where id = ${id} and shard = ${from}`);
  }

  /** Removes the login, its tokens and its places in aliases. The mail is the mailstore's to remove. */
  async remove(account: Account): Promise<void> {
    await this.#context.change((sql) => sql`delete from accounts where id = ${account.id}`);
  }

  async #insert(sql: Sql, wanted: NewAccount, passwordHash: string, shards: number[]): Promise<Account> {
    const { address, domain } = await checkFreeAddress(sql, wanted.address);
    const { name = '', quotaBytes = null, isAdmin = false } = wanted;
    const choices = wanted.shard === undefined ? shards : [wanted.shard];
    return theRow(
      await sql<Account[]>`
        insert into accounts (id, address, domain, name, password_hash, quota_bytes, is_admin, shard) overriding system value
        select id, ${address}, ${domain}, ${storableText(name)}, ${passwordHash}, ${quotaBytes}::bigint, ${isAdmin}::boolean,
          (${choices}::int[])[1 + id % ${choices.length}::int]
        from nextval('accounts_id_seq') as id
        returning ${this.#columns(sql)}`,
    );
  }

  #columns(sql: Sql) {
    return accountColumns(sql, this.#context.settings);
  }
}

async function checkFreeAddress(sql: Sql, text: string): Promise<{ address: string; domain: string }> {
  const { address, domain } = await checkOwnAddress(sql, text);
  const taken =
    await sql`(select from accounts where address = ${address}) union (select from aliases where address = ${address})`;
  if (taken.length > 0) throw new PosternError('addressTaken', `${address} already exists.`);
  if (address.startsWith('*@'))
    throw new PosternError('badAddress', `${address} is the catch-all, which is an alias and not a user.`);
  return { address, domain };
}

async function storedHashOf({ password, isHashed }: NewAccount): Promise<string> {
  return isHashed ? checkForeignHash(password) : hashPassword(password);
}

function naming<T>({ source }: NewAccount, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw source && error instanceof PosternError ? new PosternError(error.code, `${source}: ${error.message}`) : error;
  });
}
