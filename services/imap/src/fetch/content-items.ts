/** The items of a FETCH response that come from a message's bytes. */
import { type Entry, findContents } from '@postern/mailstore';
import { locateBody, type Part, parseMessage, streamBody } from '@postern/mime';
import type { Session } from '../session.ts';
import type { Description, FetchRequest, Section } from '../syntax/fetch.ts';
import { formatStructure } from './body-structure.ts';
import { type Contents, cut, SMALL_BYTES } from './contents.ts';
import { formatEnvelope } from './envelope.ts';
import { isInHeader, isWholeMessage, partAt, readSection } from './sections.ts';

/** Bytes that are read only as the client takes them. */
export interface Streamed {
  length: number;
  chunks: AsyncIterable<Buffer>;
}

export type Piece = string | Buffer | Streamed;

/** Decides how the bytes of a section are held until they are sent. `offset` is where a partial fetch begins. */
type Hold = (bytes: Buffer, section: Section, offset: number, parsed: () => Part) => Buffer | Streamed;

export class ContentItems {
  readonly #session: Session;
  readonly #contents: Contents;
  readonly #descriptions: Description[];
  readonly #sections: Section[];

  constructor(session: Session, { descriptions, sections }: FetchRequest) {
    this.#session = session;
    this.#contents = session.gateway.contents;
    this.#descriptions = descriptions;
    this.#sections = sections;
  }

  /** Undefined if the message has to be read. */
  fromMemory(entry: Entry): Piece[] | undefined {
    return this.#sections.length === 0 ? this.#remembered(entry) : undefined;
  }

  /** `raw` is a small message, or as much of a large one as the items need. */
  fromBytes(entry: Entry, raw: Buffer, hold: Hold = (bytes) => bytes): Piece[] {
    let message: Part | undefined;
    const parsed = () => (message ??= parseMessage(raw));
    const pieces = this.#remembered(entry) ?? this.#describe(entry, parsed());
    for (const section of this.#sections) {
      const whole = isWholeMessage(section) ? raw : readSection(parsed(), section);
      if (section.form === 'BINARY.SIZE' || !whole) {
        pieces.push(` ${section.label} ${section.form === 'BINARY.SIZE' ? (whole?.length ?? 0) : 'NIL'}`);
        continue;
      }
      const { start = 0, length = Infinity } = section.partial ?? {};
      const bytes = whole.subarray(start, start + length);
      const isBinary = section.form === 'BINARY' && bytes.includes(0);
      pieces.push(` ${section.label} ${isBinary ? '~' : ''}{${bytes.length}}\r\n`, hold(bytes, section, start, parsed));
    }
    return pieces;
  }

  /** Reads no more of a large message than the items need. Undefined if it is gone. */
  async fromLarge(entry: Entry): Promise<Piece[] | undefined> {
    const { reader } = this.#session.selected.view;
    const remembered = this.#remembered(entry);
    const [first, second] = this.#sections;

    if (remembered && first && !second && isWholeMessage(first) && first.form === 'BODY' && !first.partial) {
      if ((await findContents(reader, [entry.key])).length === 0) return undefined;
      const chunks = this.#contents.stream(reader, entry, 0, entry.size);
      return [...remembered, ` ${first.label} {${entry.size}}\r\n`, { length: entry.size, chunks }];
    }
    if (this.#descriptions.every((name) => name === 'ENVELOPE') && this.#sections.every(isInHeader)) {
      const opening = await this.#contents.readOpening(reader, entry);
      return opening && this.fromBytes(entry, opening);
    }
    return this.#contents.withLarge(reader, entry, (raw) => this.fromBytes(entry, raw, this.#holdLittle(entry, raw)));
  }

  /** Short sections are copied out, and long ones are streamed, so that a slow client does not keep the message alive. */
  #holdLittle(entry: Entry, raw: Buffer): Hold {
    const { reader } = this.#session.selected.view;
    return (bytes, section, offset, parsed) => {
      const { length } = bytes;
      if (length <= SMALL_BYTES) return Buffer.from(bytes);
      if (bytes.buffer === raw.buffer) {
        const start = bytes.byteOffset - raw.byteOffset;
        return { length, chunks: this.#contents.stream(reader, entry, start, start + length) };
      }
      const part = section.form === 'BINARY' ? partAt(parsed(), section.path) : undefined;
      const location = part?.raw === raw ? locateBody(part) : null;
      if (!location) return bytes;
      const decoded = streamBody(this.#contents.stream(reader, entry, 0, location.end), location);
      return { length, chunks: cut(decoded, offset, offset + length) };
    };
  }

  #remembered(entry: Entry): Piece[] | undefined {
    const forms = this.#descriptions.length > 0 ? this.#contents.descriptions.get(entry) : undefined;
    const pieces = this.#descriptions.map((name) => forms?.[this.#formOf(name)]);
    return pieces.every((piece) => piece !== undefined) ? pieces : undefined;
  }

  #describe(entry: Entry, message: Part): Piece[] {
    const { isRev2 } = this.#session;
    const forms = { ...this.#contents.descriptions.get(entry) };
    const pieces = this.#descriptions.map((name) => {
      const describe = () =>
        name === 'ENVELOPE'
          ? formatEnvelope(message)
          : formatStructure(message, { isExtended: name !== 'BODY', isRev2 });
      // Joining makes a flat string, which does not keep alive the header that its pieces were cut from.
      return (forms[this.#formOf(name)] ??= ['', name, describe()].join(' '));
    });
    this.#contents.descriptions.set(entry, forms);
    return pieces;
  }

  #formOf(name: Description): string {
    return this.#session.isRev2 ? `${name} rev2` : name;
  }
}
