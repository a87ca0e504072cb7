import { randomBytes } from 'node:crypto';
import type { Account } from './account.ts';
import type { DirectoryContext } from './context.ts';
import { hashToken } from './tokens.ts';

export const SESSION_DAYS = 30;
const SESSIONS_PER_ACCOUNT = 50;

/** Signed-in browsers. A session ends at sign-out, after 30 days, and when the password or second factor changes. */
export class BrowserSessions {
  readonly #context: DirectoryContext;

  constructor(context: DirectoryContext) {
    this.#context = context;
  }

  /** Returns the value for the cookie. Only its hash is stored. */
  async open(account: Account): Promise<string> {
    const sql = this.#context.database;
    const cookie = `${account.id}.${randomBytes(32).toString('base64url')}`;
    await sql`
      delete from browser_sessions
      where account_id = ${account.id} and secret_hash not in (
        select secret_hash from browser_sessions where account_id = ${account.id} and expires_at > now()
        order by expires_at desc limit ${SESSIONS_PER_ACCOUNT - 1}
      )`;
    await sql`
      insert into browser_sessions (account_id, secret_hash, expires_at)
      values (${account.id}, ${hashToken(cookie)}, now() + make_interval(days => ${SESSION_DAYS}::int))`;
    return cookie;
  }

  async end(account: Account, cookie: string): Promise<void> {
    await this.#context.change(
      (sql) =>
        sql`delete from browser_sessions where account_id = ${account.id} and secret_hash = ${hashToken(cookie)}`,
    );
  }
}

/** Null for what cannot be a session's cookie, such as a token. */
export function readSessionCookie(cookie: string): { accountId: number; secretHash: string } | null {
  const accountId = /^(\d{1,15})\.[\w-]{43}$/.exec(cookie)?.[1];
  return accountId === undefined ? null : { accountId: Number(accountId), secretHash: hashToken(cookie) };
}
