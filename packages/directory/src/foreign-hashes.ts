/** Password hashes that users bring from another server. Each is replaced by one of ours at its first login. */
import { timingSafeEqual } from 'node:crypto';
import { PosternError } from '@postern/platform';
import { shaCrypt } from './sha-crypt.ts';

const BCRYPT = /^\$2[aby]\$(\d\d)\$[./A-Za-z0-9]{53}$/;
const SHA_CRYPT = /^\$([56])\$(?:rounds=(\d{1,9})\$)?([!-#%-~]{0,16})\$([./A-Za-z0-9]{43}|[./A-Za-z0-9]{86})$/;
/** As Dovecot and LDAP write them. */
const SCHEME = /^\{[A-Z0-9-]*CRYPT\}/i;
const ANY_SCHEME = /^\{[\w.-]*(MD[45]|SHA|CRYPT|ARGON2|PBKDF2|PLAIN|CLEAR|NTLM|LANMAN)[\w.-]*\}./i;
/** A mark in front locks the account on the old server. */
const ANY_CRYPT = /^[!*]*\$(1|2[abxy]|5|6|7|g?y|apr1|argon2\w+)\$.{16}/i;

/** Anyone can make the server try a hash, so its cost is bounded: a few seconds. */
const MAX_BCRYPT_COST = 15;
const MAX_ROUNDS = 1_000_000;

/** Whether a cell that should hold a password holds a hash of some kind instead. */
export function looksLikeHash(text: string): boolean {
  return ANY_SCHEME.test(text.trim()) || ANY_CRYPT.test(text.trim());
}

export function isForeignHash(stored: string): boolean {
  return BCRYPT.test(stored) || SHA_CRYPT.test(stored);
}

/** Returns the hash as it is stored. */
export function checkForeignHash(given: string): string {
  const stored = given.trim().replace(SCHEME, '');
  const cost = Number(BCRYPT.exec(stored)?.[1] ?? 4);
  if (!isForeignHash(stored) || cost < 4) {
    throw new PosternError(
      'badPassword',
      'The password hash is locked or cut short, or is not bcrypt ($2a$, $2b$, $2y$) or SHA-crypt ($5$, $6$). Give a new password.',
    );
  }
  if (cost > MAX_BCRYPT_COST || Number(SHA_CRYPT.exec(stored)?.[2] ?? 0) > MAX_ROUNDS) {
    const limits = `bcrypt's cost is at most ${MAX_BCRYPT_COST}, and SHA-crypt's rounds ${MAX_ROUNDS}`;
    throw new PosternError('badPassword', `The password hash is too slow to check: ${limits}.`);
  }
  return stored;
}

export async function verifyForeignHash(password: string, stored: string): Promise<boolean> {
  const [, id, rounds = '5000', salt = '', expected] = SHA_CRYPT.exec(stored) ?? [];
  if (expected === undefined) return (await import('bcryptjs')).compare(password, stored);
  const bits = id === '5' ? 256 : 512;
  const actual = await shaCrypt(bits, Buffer.from(password), Buffer.from(salt), Math.max(Number(rounds), 1000));
  return actual.length === expected.length && timingSafeEqual(Buffer.from(actual), Buffer.from(expected));
}
