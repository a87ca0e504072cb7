import { argon2, randomBytes, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import { PosternError } from '@postern/platform';
import { isForeignHash, verifyForeignHash } from './foreign-hashes.ts';

const derive = promisify(argon2);

/** OWASP's recommended cost for Argon2id. */
const COST = { memory: 19_456, passes: 2, parallelism: 1 };
const MAX_PASSWORD_LENGTH = 1024;
const PHC_STRING = /^\$argon2id\$v=19\$m=(\d+),t=(\d+),p=(\d+)\$([^$]+)\$([^$]+)$/;

export async function hashPassword(password: string): Promise<string> {
  if (password.length === 0 || password.length > MAX_PASSWORD_LENGTH) {
    throw new PosternError('badPassword', `A password must have 1 to ${MAX_PASSWORD_LENGTH} characters.`);
  }
  const nonce = randomBytes(16);
  const tag = await derive('argon2id', { message: password.normalize('NFC'), nonce, tagLength: 32, ...COST });
  return `$argon2id$v=19$m=${COST.memory},t=${COST.passes},p=${COST.parallelism}$${unpadded(nonce)}$${unpadded(tag)}`;
}

/** Without a hash it takes as long to say no, so that timing does not tell which accounts exist. */
export async function verifyPassword(password: string, passwordHash: string | undefined): Promise<boolean> {
  if (passwordHash !== undefined && isForeignHash(passwordHash))
    return password.length > 0 && password.length <= MAX_PASSWORD_LENGTH && verifyForeignHash(password, passwordHash);
  const [, memory, passes, parallelism, salt, tag] = PHC_STRING.exec(passwordHash ?? '') ?? [];
  if (salt === undefined || tag === undefined) {
    await hashPassword('nobody');
    return false;
  }
  const expected = Buffer.from(tag, 'base64');
  const actual = await derive('argon2id', {
    message: password.normalize('NFC'),
    nonce: Buffer.from(salt, 'base64'),
    tagLength: expected.length,
    memory: Number(memory),
    passes: Number(passes),
    parallelism: Number(parallelism),
  });
  return timingSafeEqual(actual, expected);
}

export function randomPassword(): string {
  return randomBytes(12).toString('hex');
}

function unpadded(bytes: Buffer): string {
  return bytes.toString('base64').replace(/=+$/, '');
}
