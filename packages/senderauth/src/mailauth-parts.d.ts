// The parts of mailauth that we call directly and that ship without types. They are not its public
// interface, which is why the catalog pins one version.

declare module 'mailauth/lib/tools.js' {
  import type { KeyObject } from 'node:crypto';

  export interface PublicKeyRecord {
    /** PEM from mailauth. It only hands the value to `crypto.verify`, so a parsed key does as well. */
    publicKey: string | KeyObject;
  }

  export interface KeyOptions {
    hashAlgo?: string;
  }

  export interface KeyCache {
    resolver: unknown;
    get(type: string, name: string, minBits: undefined, options: KeyOptions): Promise<PublicKeyRecord>;
  }

  export function getPublicKey(
    type: string,
    name: string,
    minBits: undefined,
    resolver: unknown,
    options: KeyOptions,
  ): Promise<PublicKeyRecord>;

  export function formatAuthHeaderRow(method: string, status: object, options?: { strict: boolean }): string;

  /** `line` has one character to a byte. */
  export function formatRelaxedLine(line: string, suffix?: string): Buffer;

  export function formatDomain(domain: string): string;
}

declare module 'mailauth/lib/dkim/dkim-verifier.js' {
  import type { ARCData, DKIMResult } from 'mailauth';
  import type { KeyCache } from 'mailauth/lib/tools.js';

  interface Headers {
    parsed: { key: string; line: Buffer }[];
  }

  export interface SignatureTags {
    signingDomain: string;
  }

  export class DkimVerifier {
    constructor(options: { rejectRsaSha1: boolean });
    keyCache: KeyCache;
    /** `chain` is false for a message without ARC fields. */
    arc: ARCData & { keyCache: KeyCache };
    bodyHashes: Map<string, unknown>;
    headers: Headers;
    results: DKIMResult[];
    messageHeaders(headers: Headers): Promise<void>;
    nextChunk(chunk: Buffer): Promise<void>;
    finalChunk(): Promise<void>;
    addBodyHash(canonicalization: string, algorithm: string, length: number | ''): string;
    baseResult(signature: SignatureTags): SignatureTags;
  }
}

declare module 'mailauth/lib/dkim/body/simple.js' {
  import type { Hash } from 'node:crypto';

  export class SimpleHash {
    bodyHash: Hash;
    canonicalizedLength: number;
    /** Stray CRs at the end of what it has been given. */
    remainder: Buffer[];
    constructor(algorithm: string, length: number | '');
    update(chunk: Buffer): void;
    digest(encoding: 'base64'): string;
  }
}

declare module 'mailauth/lib/dmarc/author-domain.js' {
  export function getAddressDomains(address: string): { authorDomain: string }[];
}
