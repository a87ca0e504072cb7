/** The shape of a parsed message. Offsets index `raw`; starts are inclusive and ends exclusive. */

export interface Header {
  /** As written. */
  name: string;
  /** The name in lower case. */
  key: string;
  /** The Raw form of RFC 8621 section 4.1.2.1: folding and the leading space kept, NUL dropped. */
  value: string;
  start: number;
  /** Past the field's last line ending, so that `start` to `end` can be copied or cut out whole. */
  end: number;
}

export interface Part {
  /** The whole message, shared by all its parts. */
  raw: Buffer;
  /** The IMAP section number, such as `2.1`; `1` for a message of one part; null for a multipart. */
  partId: string | null;
  /** How many multiparts and attached messages enclose this part. */
  depth: number;
  headerStart: number;
  /** Past the blank line that ends the header. */
  bodyStart: number;
  /** Before the line ending that belongs to the next boundary (RFC 2046 section 5.1.1). */
  end: number;
  headers: Header[];
  /** In lower case. A `multipart/` type always has children; one without any is read as `text/plain`. */
  type: string;
  /** Of Content-Type: names in lower case, values decoded. */
  params: Record<string, string>;
  /** In lower case; `us-ascii` for text that names none, null for other types that name none. */
  charset: string | null;
  /** The transfer encoding in lower case; `7bit` when none is named. */
  encoding: string;
  disposition: string | null;
  dispositionParams: Record<string, string>;
  /** The sender's words: not safe to use as a path. */
  filename: string | null;
  /** The Content-ID without its angle brackets. */
  cid: string | null;
  children: Part[];
}
