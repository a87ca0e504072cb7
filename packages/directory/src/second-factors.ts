import { randomBytes } from 'node:crypto';
import { type MasterKey, PosternError } from '@postern/platform';
import type { Account } from './account.ts';
import type { DirectoryContext } from './context.ts';
import { hashToken } from './tokens.ts';

const STEP_MS = 30_000;
const RECOVERY_CODES = 8;

/**
 * One-time codes (RFC 6238). While an account has them, its password opens the webmail alone, and only with a code;
 * every other client needs a token.
 */
export class SecondFactors {
  readonly #context: DirectoryContext;

  constructor(context: DirectoryContext) {
    this.#context = context;
  }

  /** A new secret in base 32, and the URI for an authenticator app. Nothing is stored until `enable`. */
  async propose({ address }: Account): Promise<{ secret: string; uri: string }> {
    const { TOTP } = await import('otpauth');
    const totp = new TOTP({ issuer: 'Postern', label: address });
    return { secret: totp.secret.base32, uri: totp.toString() };
  }

  /** The code shows that the user's app has the secret. Ends every browser session, and returns recovery codes. */
  async enable(account: Account, secret: string, code: string, masterKey: MasterKey): Promise<string[]> {
    const step = await stepOf(secret, code);
    if (step === null) throw new PosternError('badCode', 'That code is not right. Check the clock of your device.');
    const recoveryCodes = Array.from({ length: RECOVERY_CODES }, newRecoveryCode);
    await this.#context.change(async (sql) => {
      const { count } = await sql`
        insert into second_factors (account_id, wrapped_key, last_step, recovery_hashes)
        values (${account.id}, ${masterKey.wrap(Buffer.from(secret))}, ${step}, ${recoveryCodes.map(hashRecoveryCode)}::text[])
        on conflict do nothing`;
      if (count === 0)
        throw new PosternError('secondFactorExists', 'Two-step sign-in is already on. Turn it off first.');
      await sql`delete from browser_sessions where account_id = ${account.id}`;
    });
    return recoveryCodes;
  }

  async disable(account: Account): Promise<void> {
    await this.#context.change((sql) => sql`delete from second_factors where account_id = ${account.id}`);
  }

  async isEnabled(account: Account): Promise<boolean> {
    return (await this.#context.database`select from second_factors where account_id = ${account.id}`).length > 0;
  }

  /** A code is accepted once (RFC 6238 §5.2), and so is a recovery code. */
  async accept(account: Account, code: string, masterKey: MasterKey): Promise<boolean> {
    const sql = this.#context.database;
    const [row] = await sql<{ wrappedKey: Buffer }[]>`
      select wrapped_key from second_factors where account_id = ${account.id}`;
    const step = row ? await stepOf(masterKey.unwrap(row.wrappedKey).toString(), code) : null;
    if (step === null) return this.#spendRecoveryCode(account, hashRecoveryCode(code));
    const { count } = await sql`
      update second_factors set last_step = ${step} where account_id = ${account.id} and last_step < ${step}`;
    return count > 0;
  }

  async #spendRecoveryCode(account: Account, codeHash: string): Promise<boolean> {
    const { count } = await this.#context.database`
      update second_factors set recovery_hashes = array_remove(recovery_hashes, ${codeHash}::text)
      where account_id = ${account.id} and ${codeHash}::text = any(recovery_hashes)`;
    return count > 0;
  }
}

/** 80 random bits, in groups of five digits. */
function newRecoveryCode(): string {
  return randomBytes(10)
    .toString('hex')
    .replace(/.{5}(?!$)/g, '$&-');
}

function hashRecoveryCode(code: string): string {
  return hashToken(code.toLowerCase().replace(/[\s-]/g, ''));
}

/** The time step that the code belongs to, if it is the present one or a neighbour. */
async function stepOf(secret: string, code: string): Promise<number | null> {
  const token = code.replace(/\s/g, '');
  if (!/^\d{6}$/.test(token)) return null;
  const { TOTP } = await import('otpauth');
  const timestamp = Date.now();
  const drift = new TOTP({ secret }).validate({ token, timestamp, window: 1 });
  return drift === null ? null : Math.floor(timestamp / STEP_MS) + drift;
}
