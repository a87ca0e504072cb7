/** What the checks of one server share: its name, its resolver, and what it has already worked out. */
import type { Resolver } from '@postern/dns';
import type { PublicKeyResult } from 'mailauth/lib/tools.js';
import type { DmarcOutcome } from './check-dmarc.ts';
import type { SpfResult } from './check-spf.ts';
import { Conclusions } from './inquiry.ts';

export interface Verifier {
  readonly dns: Resolver;
  /** Our authserv-id (RFC 8601 section 2.5). */
  readonly hostname: string;
  /** How long SPF with DKIM, and then DMARC, may each go on starting lookups. */
  readonly deadlineMs: number;
  readonly keys: Conclusions<PublicKeyResult>;
  readonly spf: Conclusions<SpfResult>;
  readonly dmarc: Conclusions<DmarcOutcome>;
}

const DEFAULT_DEADLINE_MS = 8000;

export function createVerifier(options: { dns: Resolver; hostname: string; deadlineMs?: number }): Verifier {
  return {
    deadlineMs: DEFAULT_DEADLINE_MS,
    ...options,
    keys: new Conclusions(),
    spf: new Conclusions(),
    dmarc: new Conclusions(),
  };
}
