/** What earlier imports from one source have brought, so that a later one does not undo what the user has done since. */
import { shortHash } from '@postern/platform';
import type { AccountReader } from './account-reader.ts';
import type { AccountWriter } from './account-writer.ts';

/** Of the message with this SHA-256, or with `folder` of its being there. */
export function markOfFiling(hash: string, folder?: string): bigint {
  return BigInt(`0x${hash.slice(0, 16)}`) ^ BigInt(folder === undefined ? 0 : shortHash(folder));
}

export class ImportRecord {
  readonly #source: number;
  /** In order. */
  readonly #marks: BigUint64Array;

  static async of({ sql, accountId }: AccountReader, sourceName: string): Promise<ImportRecord> {
    const source = shortHash(sourceName);
    const rows = await sql<{ marks: Buffer }[]>`
      select marks from import_records where account_id = ${accountId} and source = ${source}`;
    const bytes = Buffer.concat(rows.map(({ marks }) => marks));
    const marks = new BigUint64Array(bytes.length / 8).map((_, index) => bytes.readBigUInt64BE(index * 8));
    return new ImportRecord(source, marks.sort());
  }

  constructor(source: number, marks: BigUint64Array) {
    this.#source = source;
    this.#marks = marks;
  }

  /** As things stood when the record was read. */
  has(mark: bigint): boolean {
    let [low, high] = [0, this.#marks.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#marks[middle] ?? mark) < mark) low = middle + 1;
      else high = middle;
    }
    return this.#marks[low] === mark;
  }

  /** Commits with the emails that the marks stand for. */
  async add({ sql, accountId }: AccountWriter, marks: bigint[]): Promise<void> {
    const unknown = marks.filter((mark) => !this.has(mark));
    if (unknown.length === 0) return;
    const bytes = Buffer.alloc(unknown.length * 8);
    for (const [index, mark] of unknown.entries()) bytes.writeBigUInt64BE(mark, index * 8);
    await sql`insert into import_records (account_id, source, marks) values (${accountId}, ${this.#source}, ${bytes})`;
  }
}
