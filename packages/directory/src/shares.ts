import { PosternError } from '@postern/platform';
import { type Account, accountColumns } from './account.ts';
import type { DirectoryContext } from './context.ts';

export interface SharedAccount {
  account: Account;
  isReadOnly: boolean;
}

export interface Share {
  owner: string;
  user: string;
  isReadOnly: boolean;
}

/** Whole accounts that are open to other users. A share is not passed on to those who share the user's own account. */
export class Shares {
  readonly #context: DirectoryContext;
  readonly #cached: (key: string, lookUp: () => Promise<SharedAccount[]>) => Promise<SharedAccount[]>;

  constructor(context: DirectoryContext) {
    this.#context = context;
    this.#cached = context.cache<SharedAccount[]>(() => true);
  }

  /** Makes the share, or changes its rights. */
  async grant(owner: Account, user: Account, { isReadOnly }: { isReadOnly: boolean }): Promise<void> {
    if (owner.id === user.id) throw new PosternError('usage', 'An account can be shared only with another user.');
    await this.#context.change(
      (sql) => sql`
        insert into shares (user_id, owner_id, is_read_only) values (${user.id}, ${owner.id}, ${isReadOnly})
        on conflict (user_id, owner_id) do update set is_read_only = excluded.is_read_only`,
    );
  }

  async revoke(owner: Account, user: Account): Promise<void> {
    const { count } = await this.#context.change(
      (sql) => sql`delete from shares where user_id = ${user.id} and owner_id = ${owner.id}`,
    );
    if (count > 0) return;
    throw new PosternError(
      'noSuchShare',
      `${owner.address} is not shared with ${user.address}. See \`postern user shares\`.`,
    );
  }

  /** The other accounts that are open to a user, by address. */
  sharedWith(user: Pick<Account, 'id'>): Promise<SharedAccount[]> {
    return this.#cached(String(user.id), async () => {
      const { database: sql, settings } = this.#context;
      const rows = await sql<(Account & { isReadOnly: boolean })[]>`
        select ${accountColumns(sql, settings)}, is_read_only
        from shares join accounts on accounts.id = shares.owner_id
        where user_id = ${user.id} order by address`;
      return rows.map(({ isReadOnly, ...account }) => ({ account, isReadOnly }));
    });
  }

  async list(): Promise<Share[]> {
    return this.#context.database<Share[]>`
      select owners.address as owner, users.address as user, is_read_only
      from shares
      join accounts owners on owners.id = shares.owner_id
      join accounts users on users.id = shares.user_id
      order by owners.address, users.address`;
  }
}
