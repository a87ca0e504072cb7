import { hash, randomUUID } from 'node:crypto';
import { canonicalAddress, countedClient, type MasterKey } from '@postern/platform';
import { LRUCache } from 'lru-cache';
import { type Account, accountColumns } from './account.ts';
import { readSessionCookie } from './browser-sessions.ts';
import type { DirectoryContext } from './context.ts';
import { isForeignHash } from './foreign-hashes.ts';
import { LoginThrottle } from './login-throttle.ts';
import { hashPassword, verifyPassword } from './passwords.ts';
import { SecondFactors } from './second-factors.ts';
import { hashToken, TOKEN_PREFIX } from './tokens.ts';

export interface Identified {
  account: Account;
  /** Names the password or token that was shown, without giving it away. It proves nothing by itself. */
  credential: string;
}

export type Login =
  | ({ kind: 'ok' } & Identified)
  | { kind: 'wrong' }
  | { kind: 'throttled'; retryAfterSeconds: number };

/** Checks credentials for every protocol. `client` is the caller's IP address. Rejects when the database is down. */
export class Logins {
  readonly #context: DirectoryContext;
  readonly #secondFactors: SecondFactors;
  readonly #throttle: LoginThrottle;
  readonly #cached: (key: string, lookUp: () => Promise<Login>) => Promise<Login>;
  /** Passwords that have matched a stored hash, so that Argon2 is paid for once. A new hash makes the entry useless. */
  readonly #proven = new LRUCache<string, true>({ max: 50_000 });
  readonly #pepper = randomUUID();
  readonly #turns = new Map<string, Promise<unknown>>();

  constructor(context: DirectoryContext) {
    this.#context = context;
    this.#throttle = new LoginThrottle(context.database);
    this.#secondFactors = new SecondFactors(context);
    this.#cached = context.cache<Login>(({ kind }) => kind === 'ok');
  }

  /** The password may also be one of the account's tokens, and must be if the account has a second factor. */
  withPassword(username: string, password: string, client: string): Promise<Login> {
    const address = canonicalAddress(username.trim()) ?? '';
    return this.#attempt(client, address, password, async () => {
      const owner = password.startsWith(TOKEN_PREFIX) ? await this.#ownerOfToken(password) : undefined;
      if (owner?.account.address === address) return owner;
      const byPassword = await this.#ownerOfPassword(address, password);
      return byPassword && !(await this.#secondFactors.isEnabled(byPassword.account)) ? byPassword : undefined;
    });
  }

  /** For the webmail: no token will do, and the caller must go on to `withCode` if there is a second factor. */
  withOwnPassword(username: string, password: string, client: string): Promise<Login> {
    const address = canonicalAddress(username.trim()) ?? '';
    return this.#throttled(client, address, password, () => this.#ownerOfPassword(address, password));
  }

  /** Failures count against the account, from wherever they come: only someone with the password gets this far. */
  withCode(owner: Identified, code: string, masterKey: MasterKey): Promise<Login> {
    // The right code changes with time, so the same one again is a new guess.
    return this.#throttled(`codes of ${owner.account.id}`, '', randomUUID(), async () =>
      (await this.#secondFactors.accept(owner.account, code, masterKey)) ? owner : undefined,
    );
  }

  async withSession(cookie: string): Promise<Login> {
    const session = readSessionCookie(cookie);
    return session ? this.resume(session.accountId, credentialOf(session.secretHash)) : { kind: 'wrong' };
  }

  withToken(secret: string, client: string): Promise<Login> {
    // Counted by token, so that one revoked token does not lock out the others behind the same address.
    return this.#attempt(client, hashToken(secret), secret, () => this.#ownerOfToken(secret));
  }

  /** Whether an earlier login still stands: it ends with its token, password, session or account, and with a suspension. Never throttled. */
  resume(accountId: number, credential: string): Promise<Login> {
    return this.#cached(`${accountId} ${credential}`, async () => {
      const { database: sql, settings } = this.#context;
      const [row] = await sql<(Account & { secretHashes: string[] })[]>`
        select ${accountColumns(sql, settings)},
          array(
            select secret_hash from tokens where account_id = accounts.id
            union all
            select secret_hash from browser_sessions where account_id = accounts.id and expires_at > now()
            union all
            select password_hash where not exists (select from second_factors where account_id = accounts.id)
          ) as secret_hashes
        from accounts where id = ${accountId} and not is_suspended`;
      if (!row?.secretHashes.some((stored) => credentialOf(stored) === credential)) return { kind: 'wrong' };
      const { secretHashes: _, ...account } = row;
      return { kind: 'ok', account, credential };
    });
  }

  /** Credentials are cached by client, so a client that is logged in is not stopped by a neighbour's failures. */
  #attempt(
    client: string,
    name: string,
    secret: string,
    findOwner: () => Promise<Identified | undefined>,
  ): Promise<Login> {
    return this.#cached(this.#digest(client, name, secret), () => this.#throttled(client, name, secret, findOwner));
  }

  #throttled(
    caller: string,
    name: string,
    secret: string,
    findOwner: () => Promise<Identified | undefined>,
  ): Promise<Login> {
    const client = countedClient(caller);
    const attempt = { client, name, guess: this.#digest(client, name, secret) };
    return this.#inTurn(client, async () => {
      const retryAfterSeconds = await this.#throttle.wait(attempt);
      if (retryAfterSeconds > 0) return { kind: 'throttled', retryAfterSeconds };
      const owner = await findOwner();
      if (owner && !owner.account.isSuspended) return { kind: 'ok', ...owner };
      await this.#throttle.fail(attempt);
      return { kind: 'wrong' };
    });
  }

  /** One client's attempts run one at a time, so that parallel guesses cannot outrun the count of failures. */
  #inTurn(client: string, attempt: () => Promise<Login>): Promise<Login> {
    const turn = (this.#turns.get(client) ?? Promise.resolve()).then(attempt, attempt);
    this.#turns.set(client, turn);
    return turn.finally(() => this.#turns.get(client) === turn && this.#turns.delete(client));
  }

  async #ownerOfPassword(address: string, password: string): Promise<Identified | undefined> {
    const { database: sql, settings } = this.#context;
    const [row] = await sql<(Account & { passwordHash: string })[]>`
      select ${accountColumns(sql, settings)}, password_hash from accounts where address = ${address}`;
    const proof = this.#digest(row?.passwordHash, password);
    const isRight = this.#proven.get(proof) ?? (await verifyPassword(password, row?.passwordHash));
    if (!row || !isRight) return undefined;
    if (isForeignHash(row.passwordHash)) {
      // A login is tied to its hash, so the one that stands is read again: another login may have stored its own.
      await sql`
        update accounts set password_hash = ${await hashPassword(password)}
        where id = ${row.id} and password_hash = ${row.passwordHash}`;
      return this.#ownerOfPassword(address, password);
    }
    this.#proven.set(proof, true);
    const { passwordHash, ...account } = row;
    return { account, credential: credentialOf(passwordHash) };
  }

  async #ownerOfToken(secret: string): Promise<Identified | undefined> {
    const { database: sql, settings } = this.#context;
    const [account] = await sql<Account[]>`
      select ${accountColumns(sql, settings)}
      from tokens join accounts on accounts.id = tokens.account_id
      where secret_hash = ${hashToken(secret)}`;
    return account && { account, credential: credentialOf(hashToken(secret)) };
  }

  #digest(...parts: (string | undefined)[]): string {
    return hash('sha256', this.#pepper + JSON.stringify(parts), 'base64');
  }
}

function credentialOf(storedHash: string): string {
  return hash('sha256', storedHash, 'base64url').slice(0, 22);
}
