/** Drepper's SHA-crypt ("Unix crypt using SHA-256 and SHA-512"), the $5$ and $6$ of /etc/shadow and Dovecot. */
import { hash } from 'node:crypto';
import { setImmediate as yieldToOthers } from 'node:timers/promises';

const ALPHABET = './0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const NOTHING = Buffer.alloc(0);

/** The part of the stored string after its last dollar sign. */
export async function shaCrypt(bits: 256 | 512, password: Buffer, salt: Buffer, rounds: number): Promise<string> {
  const digest = (...parts: Buffer[]) => hash(`sha${bits}`, Buffer.concat(parts), 'buffer');
  const repeated = (bytes: Buffer, length: number) => (length === 0 ? NOTHING : Buffer.alloc(length, bytes));

  const alternate = digest(password, salt, password);
  const byLengthBit: Buffer[] = [];
  for (let rest = password.length; rest > 0; rest >>= 1) byLengthBit.push(rest & 1 ? alternate : password);
  let result = digest(password, salt, repeated(alternate, password.length), ...byLengthBit);

  const p = repeated(digest(repeated(password, password.length ** 2)), password.length);
  const s = repeated(digest(repeated(salt, salt.length * (16 + result.readUInt8(0)))), salt.length);
  for (let round = 0; round < rounds; round++) {
    const [first, last] = round % 2 ? [p, result] : [result, p];
    result = digest(first, round % 3 ? s : NOTHING, round % 7 ? p : NOTHING, last);
    if (round % 1000 === 999) await yieldToOthers();
  }
  return encode(result);
}

/** Each group takes a byte from each third of the digest, in an order that turns from group to group. */
function encode(digest: Buffer): string {
  const third = Math.floor(digest.length / 3);
  const turn = digest.length === 64 ? 1 : 2;
  let text = '';
  for (let group = 0; group < third; group++) {
    const bytes = [0, 1, 2].map((place) => digest.readUInt8(group + ((place + group * turn) % 3) * third));
    text += letters(Buffer.from(bytes).readUIntBE(0, 3), 4);
  }
  const left = digest.length - 3 * third;
  return text + letters(digest.readUIntLE(3 * third, left), left + 1);
}

function letters(value: number, count: number): string {
  return Array.from({ length: count }, (_, index) => ALPHABET[(value >> (6 * index)) & 63]).join('');
}
