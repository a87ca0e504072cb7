import { createHash } from 'node:crypto';
import type { Part } from '@postern/mime';
import type { Settings } from '@postern/platform';
import { LRUCache } from 'lru-cache';
import type { Reason } from '../reasons.ts';
import { CircuitBreaker } from './circuit-breaker.ts';
import { askClamd, type ClamdAnswer } from './clamd.ts';
import { askRspamd, type ScanEnvelope } from './rspamd.ts';

export interface Scan {
  /** Why the message must be refused, in words. */
  refusal: string | undefined;
  reasons: Reason[];
}

const PATIENCE_MS = 60_000;
/** Short, so that new signatures soon apply. */
const REMEMBERED = { max: 10_000, ttl: 5 * 60_000 };
const CONTENT_FIELD = /^(?:content-|mime-version$)/;
/** What a sender writes anew for each recipient of the same content. */
const PER_COPY_FIELD = /^(?:to|cc|date|message-id|received|list-unsubscribe|dkim-signature|arc-.*)$/;

/** The outside scanners that are configured. The same content, whoever it is for, is put to each of them once. */
export class Scanners {
  readonly #settings: Pick<Settings, 'clamd' | 'rspamdUrl'>;
  readonly #clamd = remembering<ClamdAnswer>('virus scanner');
  readonly #rspamd = remembering<Reason[]>('spam scanner');

  constructor(settings: Pick<Settings, 'clamd' | 'rspamdUrl'>) {
    this.#settings = settings;
  }

  get areConfigured(): boolean {
    return this.#settings.clamd !== undefined || this.#settings.rspamdUrl !== undefined;
  }

  /** Rejects with `StoreUnavailable` if a scanner gives no verdict: the message must then wait. */
  async scan(message: Part, envelope: ScanEnvelope): Promise<Scan> {
    const { clamd, rspamdUrl } = this.#settings;
    if (clamd !== undefined) {
      const key = digestOf(message, (name) => CONTENT_FIELD.test(name));
      const answer = await this.#clamd(key, (signal) => askClamd(clamd, message.raw, signal));
      if (answer === 'tooLarge') return { refusal: 'more data than the virus scanner takes', reasons: [] };
      if (answer.malware) return { refusal: `malware (${answer.malware})`, reasons: [] };
    }
    if (rspamdUrl === undefined) return { refusal: undefined, reasons: [] };
    const key = JSON.stringify([envelope.ip, envelope.user, digestOf(message, (name) => !PER_COPY_FIELD.test(name))]);
    return {
      refusal: undefined,
      reasons: await this.#rspamd(key, (signal) => askRspamd(rspamdUrl, message.raw, envelope, signal)),
    };
  }
}

/** Questions with the same key share one answer, also while it is awaited. Failures are not kept. */
function remembering<Answer>(name: string) {
  const breaker = new CircuitBreaker(name);
  let answers: LRUCache<string, Promise<Answer>> | undefined;
  return (key: string, ask: (signal: AbortSignal) => Promise<Answer>): Promise<Answer> => {
    answers ??= new LRUCache(REMEMBERED);
    const known = answers.get(key);
    if (known) return known;
    const answer = breaker.call(() => ask(AbortSignal.timeout(PATIENCE_MS)));
    answers.set(key, answer);
    answer.catch(() => answers?.delete(key));
    return answer;
  };
}

/** Of the body, and of all in the header block but the fields that do not count. */
function digestOf({ raw, headers }: Part, counts: (name: string) => boolean): string {
  const digest = createHash('sha256');
  let at = 0;
  for (const { start, end } of headers.filter(({ key }) => !counts(key))) {
    digest.update(raw.subarray(at, start));
    at = end;
  }
  return digest.update(raw.subarray(at)).digest('base64');
}
