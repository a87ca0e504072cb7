/**
 * DKIM (RFC 6376) and ARC (RFC 8617). mailauth's verifier is driven by hand and not as a stream, and
 * is given keys that are already parsed: those two are most of what `dkimVerify` costs.
 */
import { createPublicKey } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { ARCResult, DNSResolver } from 'mailauth';
import { arc } from 'mailauth/lib/arc/index.js';
import type { VerifyResult } from 'mailauth/lib/dkim/dkim-verifier.js';
import { getPublicKey, type KeyCache } from 'mailauth/lib/tools.js';
import type { Verifier } from './create-verifier.ts';
import type { Lookups } from './inquiry.ts';
import { LeanDkimVerifier } from './lean-dkim-verifier.ts';
import type { Field, SplitMessage } from './split-message.ts';

export interface Signatures {
  /** One result to each signature, or a single "none". */
  dkim: VerifyResult[];
  arc: ARCResult;
}

const NO_CHAIN: ARCResult = { i: 0, status: { result: 'none' } };
const MAX_SIGNATURES = 20;
const MAX_SIGNATURE_BYTES = 64 * 1024;
/**
 * What no signer writes, and what is costly to parse: a very long field, a long run of white space,
 * hundreds of signed names, or hundreds of bytes that are not ASCII.
 */
const OUTLANDISH = [/^.{8192}/s, /[ \t\r\n]{100}/, /^(?:[^:]*:){200}/, /^(?:[^\x80-\xff]*[\x80-\xff]){500}/];
const SLICE_BYTES = 64 * 1024;
/** How much of a large body is hashed before other connections get a turn. */
const SLICES_PER_TURN = 8;
const CR = 0x0d;
const LF = 0x0a;

/** Says which limit the signatures pass, if any. Such a message is too costly to verify. */
export function exceededSignatureLimit({ fields }: SplitMessage): string | undefined {
  const signatures = fields.filter(({ name }) => name === 'dkim-signature');
  if (signatures.length > MAX_SIGNATURES) return `more than ${MAX_SIGNATURES} DKIM signatures`;

  const sealed = fields.filter(({ name }) => name === 'arc-message-signature');
  const bytes = [...signatures, ...sealed].reduce((sum, { text }) => sum + text.length, 0);
  if (bytes > MAX_SIGNATURE_BYTES) return `more than ${MAX_SIGNATURE_BYTES} bytes of signatures`;
  return undefined;
}

export async function verifySignatures(
  verifier: Verifier,
  lookups: Lookups,
  message: SplitMessage,
): Promise<Signatures> {
  const dkim = new LeanDkimVerifier({ rejectRsaSha1: true }); // RFC 8301 §3.1
  const keys = parsedKeys(verifier, lookups);
  dkim.keyCache = keys;
  dkim.arc.keyCache = keys;

  // It first needs only the signatures, and would parse From and Content-Type if it saw them.
  const rowsOf = (fields: readonly Field[]) => ({
    parsed: fields.map((field) => new HeaderRow(message, field)),
    original: message.bytes.subarray(0, message.bodyStart),
  });
  await dkim.messageHeaders(rowsOf(message.fields.filter(isVerified)));
  dkim.headers = rowsOf(message.fields);
  if (dkim.bodyHashes.size > 0) await hashBody(dkim, message.bytes.subarray(message.bodyStart));
  await dkim.finalChunk();

  return {
    dkim: dkim.results,
    arc: dkim.arc.chain || dkim.arc.error ? await arc(dkim.arc, { resolver: refuseLookup }) : NO_CHAIN,
  };
}

/** A verifier may pass over a signature (RFC 6376 section 6.1). */
function isVerified({ name, text }: Field): boolean {
  const isSignature = name === 'dkim-signature' || name.startsWith('arc-');
  return isSignature && !OUTLANDISH.some((pattern) => pattern.test(text));
}

/** A field as mailauth takes it. Few fields are signed, so the bytes are made on demand. */
class HeaderRow {
  readonly key: string;
  readonly casedKey = undefined;
  readonly #bytes: Buffer;
  readonly #field: Field;
  #line: Buffer | undefined;

  constructor({ bytes }: SplitMessage, field: Field) {
    this.key = field.name;
    this.#bytes = bytes;
    this.#field = field;
  }

  get line(): Buffer {
    const { start, text } = this.#field;
    this.#line ??= withCrlf(this.#bytes.subarray(start, start + text.length));
    return this.#line;
  }
}

/** ARC uses our keys only if they name its resolver, which then has nothing left to look up. */
const refuseLookup: DNSResolver = (name) => Promise.reject(new Error(`Unexpected lookup of ${name}`));

function parsedKeys(verifier: Verifier, lookups: Lookups): KeyCache {
  return {
    resolver: refuseLookup,
    get(type, name, minBits, options) {
      const key = verifier.keys.get(`${options?.hashAlgo} ${name}`, lookups, async ({ resolver }) => {
        const record = await getPublicKey(type, name, minBits, resolver, options);
        // Its type says PEM, but mailauth only hands the key to `crypto.verify`.
        return Object.assign(record, { publicKey: createPublicKey(record.publicKey) });
      });
      // ARC asks for its keys ahead of need and drops the promises. A failure that nobody hears would end the process.
      key.catch(() => {});
      return key;
    },
  };
}

async function hashBody(dkim: LeanDkimVerifier, body: Buffer): Promise<void> {
  for (let start = 0, slice = 1; start < body.length; slice++) {
    if (slice % SLICES_PER_TURN === 0) await setImmediate();
    const end = body.indexOf(LF, start + SLICE_BYTES) + 1 || body.length;
    await dkim.nextChunk(withCrlf(body.subarray(start, end)));
    start = end;
  }
}

/** Signers hash the network form of a message (RFC 6376 section 5.3), which has no bare LF. */
function withCrlf(lines: Buffer): Buffer {
  for (let at = lines.indexOf(LF); at !== -1; at = lines.indexOf(LF, at + 1)) {
    if (lines[at - 1] === CR) continue;
    return Buffer.from(lines.toString('latin1').replaceAll(/\r?\n/g, '\r\n'), 'latin1');
  }
  return lines;
}
