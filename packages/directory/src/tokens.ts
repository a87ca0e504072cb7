import { hash, randomBytes } from 'node:crypto';
import { PosternError, theRow } from '@postern/platform';
import type { Account } from './account.ts';
import type { DirectoryContext } from './context.ts';

export const TOKEN_PREFIX = 'pst_';

export interface Token {
  id: number;
  name: string;
  createdAt: Date;
}

/** Revocable secrets. One works as a Bearer token, and as an app password beside its account's address. */
export class Tokens {
  readonly #context: DirectoryContext;

  constructor(context: DirectoryContext) {
    this.#context = context;
  }

  /** The secret is returned here and never again. */
  async create(account: Account, name: string): Promise<Token & { secret: string }> {
    const secret = TOKEN_PREFIX + randomBytes(24).toString('hex');
    const rows = await this.#context.database<Token[]>`
      insert into tokens (account_id, secret_hash, name) values (${account.id}, ${hashToken(secret)}, ${name})
      returning id, name, created_at`;
    return { ...theRow(rows), secret };
  }

  async list(account: Account): Promise<Token[]> {
    return this.#context.database<Token[]>`
      select id, name, created_at from tokens where account_id = ${account.id} order by id`;
  }

  async revoke(account: Account, id: number): Promise<void> {
    await this.#context.change(async (sql) => {
      const { count } = await sql`delete from tokens where account_id = ${account.id} and id = ${id}`;
      if (count === 0) throw new PosternError('noSuchToken', `${account.address} has no token ${id}.`);
    });
  }
}

/** A token is random enough that a fast hash protects it. */
export function hashToken(secret: string): string {
  return hash('sha256', secret);
}
