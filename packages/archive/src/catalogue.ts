import { closeSync, existsSync, lstatSync, openSync, readSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { describeError } from '@postern/platform';
import {
  type Archive,
  type ArchivedMessage,
  type Folder,
  MAX_MESSAGE_BYTES,
  type Skipped,
  TOO_LARGE,
} from './model.ts';

/** A file that holds one message or many. */
export interface MailFile {
  path: string;
  /** Makes a message of a stretch of the file, or says why it is none. */
  interpret(bytes: Buffer): (Pick<ArchivedMessage, 'raw' | 'keywords' | 'folders'> & { receivedAt?: number }) | string;
}

export interface OpenOptions {
  /** For a caller that shows the mail to nobody. */
  followsAnyLink?: boolean;
}

const FIRST_FIELD = /^(>?From |[!-9;-~]+[ \t]*:)/;
export const PACKED = /^(PK\x03\x04|\x1f\x8b|BZh|\xfd7zXZ|\x28\xb5\x2f\xfd)/;

/** Where each message lies and when it arrived, in 32 bytes apiece, so that they can be read in order of arrival. */
export class Catalogue implements Archive {
  readonly name: string;
  readonly folders: Folder[] = [];
  readonly #skipped: Skipped[] = [];
  readonly #files: MailFile[] = [];
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #dates: number[] = [];
  /** Links are followed as far as they stay in this folder. */
  readonly #bounds: string;

  constructor(source: string, { followsAnyLink = false }: OpenOptions) {
    this.name = realpathSync(source);
    this.#bounds = followsAnyLink ? sep : join(this.name, sep);
  }

  /**
   * What is at a path; or nothing, and a skip, for a link that leads out of the source. Users may have written to their
   * Maildirs, and must not have the operator read another's files for them.
   */
  look(path: string): Stats | undefined {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats?.isSymbolicLink()) return stats;
    if (existsSync(path) && join(realpathSync(path), sep).startsWith(this.#bounds)) return statSync(path);
    this.skip(path, 'It is a link that leads out of the source.');
    return undefined;
  }

  get count(): number {
    return this.messageCount + this.#skipped.length;
  }

  get messageCount(): number {
    return this.#files.length;
  }

  add(file: MailFile, start: number, end: number, date: number): void {
    this.#files.push(file);
    this.#starts.push(start);
    this.#ends.push(end);
    this.#dates.push(Math.round(date));
  }

  skip(place: string, reason: string): void {
    this.#skipped.push({ place, reason });
  }

  *read(): Generator<ArchivedMessage | Skipped> {
    yield* this.#skipped;
    const dates = this.#dates;
    const order = Uint32Array.from(dates.keys()).sort((a, b) => (dates[a] ?? 0) - (dates[b] ?? 0) || a - b);
    for (const index of order) {
      const [file, start = 0, end = 0] = [this.#files[index], this.#starts[index], this.#ends[index]];
      if (!file) continue;
      const place = start > 3 ? `${file.path}, byte ${start}` : file.path;
      const found = load(file, start, end);
      yield typeof found === 'string' ? { place, reason: found } : { receivedAt: dates[index] ?? 0, ...found, place };
    }
  }
}

export function readStretch(path: string, start: number, length: number): Buffer {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(file, bytes, 0, length, start));
  } finally {
    closeSync(file);
  }
}

export function opensWithField(bytes: Buffer): boolean {
  return FIRST_FIELD.test(bytes.toString('latin1', 0, 200));
}

function load(file: MailFile, start: number, end: number): ReturnType<MailFile['interpret']> {
  if (end - start > MAX_MESSAGE_BYTES) return TOO_LARGE;
  let bytes;
  try {
    bytes = readStretch(file.path, start, end - start);
  } catch (error) {
    return `It cannot be read: ${describeError(error)}`;
  }
  if (bytes.length < end - start) return 'The file was changed while it was being read.';
  const found = file.interpret(bytes);
  if (typeof found === 'string' || found.receivedAt !== undefined || opensWithField(found.raw)) return found;
  if (PACKED.test(bytes.toString('latin1', 0, 8))) return 'It is compressed. Unpack it, or import over IMAP.';
  return /\S/.test(found.raw.toString('latin1', 0, 200)) ? 'It does not begin with a header field.' : 'It is empty.';
}
