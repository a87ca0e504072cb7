/** Tells an import which messages an account already has, byte for byte. */
import { hash } from 'node:crypto';
import type { AccountReader } from './account-reader.ts';
import type { AccountWriter } from './account-writer.ts';
import { rowsWith } from './rows-with.ts';

export interface Candidate {
  raw: Buffer;
  /** SHA-256 of `raw`, in hex. */
  hash: string;
  receivedAt: number;
}

interface Delivered {
  key: number;
  blob: string;
  prefix: string;
}

/**
 * Mail that was imported or appended is found by its hash, in an index that delivery does not pay for. Delivered mail
 * has a prefix outside its blob, and can only come back from an export, so it is found by its size and second.
 */
export class HeldMessages {
  readonly #delivered = new Map<number, number[]>();

  static async of({ sql, accountId }: AccountReader): Promise<HeldMessages> {
    const held = new HeldMessages();
    const query = sql<{ key: number; size: number; receivedAt: number }[]>`
      select key, size, received_at from emails where account_id = ${accountId} and prefix <> ''`;
    for await (const rows of query.cursor(5000)) {
      for (const { key, size, receivedAt } of rows) {
        const mark = markOf(size, receivedAt);
        held.#delivered.getOrInsert(mark, []).push(key);
      }
    }
    return held;
  }

  /** The keys of the emails that have these bytes, by hash. */
  async find({ sql, accountId }: AccountWriter, candidates: Candidate[]): Promise<Map<string, number>> {
    const whole = await sql<{ hash: string; key: number }[]>`
      select hash, key from unnest(${candidates.map((each) => each.hash)}::text[]) as given (hash)
      cross join lateral (
        select key from emails where account_id + 0 = ${accountId} and blob = decode(hash, 'hex') and prefix = ''
        limit 1
      ) found`;
    const keys = new Map(whole.map((row) => [row.hash, row.key]));

    const suspectsOf = ({ raw, receivedAt }: Candidate) => this.#delivered.get(markOf(raw.length, receivedAt)) ?? [];
    const suspects = [...new Set(candidates.flatMap(suspectsOf))];
    if (suspects.length === 0) return keys;
    const rows = await sql<Delivered[]>`
      select key, encode(blob, 'hex') as blob, prefix
      from ${rowsWith(sql, 'emails', accountId, suspects)}`;
    for (const candidate of candidates) {
      const own = new Set(suspectsOf(candidate));
      const twin = rows.find((row) => own.has(row.key) && hasBytes(row, candidate.raw));
      if (twin) keys.set(candidate.hash, twin.key);
    }
    return keys;
  }
}

function markOf(size: number, receivedAt: number): number {
  return Math.floor(receivedAt / 1000) * 1e6 + (size % 1e6);
}

function hasBytes({ prefix, blob }: Delivered, raw: Buffer): boolean {
  const head = Buffer.from(prefix);
  return head.equals(raw.subarray(0, head.length)) && hash('sha256', raw.subarray(head.length)) === blob;
}
