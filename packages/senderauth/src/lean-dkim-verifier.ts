/** mailauth's DKIM verifier without the work whose results we do not read. Every check is still its own. */
import { SimpleHash } from 'mailauth/lib/dkim/body/simple.js';
import { DkimVerifier, type SignatureTags } from 'mailauth/lib/dkim/dkim-verifier.js';

const TAB = 0x09;
const CR = 0x0d;
const LF = 0x0a;
const SPACE = 0x20;

/** Must be given the body in whole lines that end in CRLF. */
export class LeanDkimVerifier extends DkimVerifier {
  override addBodyHash(canonicalization: string, algorithm: string, length: number | ''): string {
    const key = `${canonicalization}:${algorithm}:${length}`;
    const Hash = canonicalization === 'relaxed' ? RelaxedBodyHash : SimpleHash;
    if (!this.bodyHashes.has(key)) this.bodyHashes.set(key, new Hash(algorithm, length));
    return key;
  }

  /** The original also hashes the signature, to give the result an id. */
  override baseResult({ signingDomain }: SignatureTags): SignatureTags {
    return { signingDomain };
  }
}

/**
 * RFC 6376 section 3.4.4: the simple form of the body once its white space is reduced. mailauth's own
 * allocates and hashes line by line, which a large body of short lines turns into many seconds.
 */
export class RelaxedBodyHash extends SimpleHash {
  override update(lines: Buffer): void {
    super.update(reduceWhiteSpace(lines));
  }

  /** Only in the relaxed form does an empty body stay empty. */
  override digest(encoding: 'base64'): string {
    const isEmpty = this.canonicalizedLength === 0 && this.remainder.length === 0;
    return isEmpty ? this.bodyHash.digest(encoding) : super.digest(encoding);
  }
}

function reduceWhiteSpace(lines: Buffer): Buffer {
  if (!lines.includes(SPACE) && !lines.includes(TAB)) return lines;

  const reduced = Buffer.allocUnsafe(lines.length);
  let length = 0;
  let owesSpace = false;
  for (let at = 0; at < lines.length; at++) {
    const byte = lines[at] ?? 0;
    if (byte === SPACE || byte === TAB) {
      owesSpace = true;
      continue;
    }
    if (owesSpace && !(byte === CR && lines[at + 1] === LF)) reduced[length++] = SPACE;
    owesSpace = false;
    reduced[length++] = byte;
  }
  return reduced.subarray(0, length);
}
