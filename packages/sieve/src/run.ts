/** What a script is given, what it asks for, and its state in between. */
import type { Part } from '@postern/mime';
import { SIEVE_LIMITS, SieveError } from './limits.ts';

export interface SieveInput {
  message: Part;
  /** `from` is empty for a bounce. */
  envelope: { from: string; to: string };
  /** The id of the mailbox that has this client-side id, or else this path. */
  findMailbox(path: string, id?: string): number | undefined;
}

export interface Vacation {
  type: 'vacation';
  reason: string;
  /** The reason is a MIME entity, with header fields of its own. */
  isMime: boolean;
  days: number;
  subject: string | undefined;
  from: string | undefined;
  addresses: string[];
  /** Replies with the same handle count as the same reply. */
  handle: string;
}

export type Action =
  | { type: 'keep'; keywords: string[] }
  /** Without a `mailboxId`, the mailbox is to be created. */
  | { type: 'fileinto'; mailbox: string; mailboxId: number | undefined; keywords: string[] }
  | { type: 'redirect'; address: string }
  | { type: 'reject'; reason: string }
  | { type: 'discard' }
  | Vacation;

export type Command = (run: Run) => void;
export type Test = (run: Run) => boolean;
/** A string of the script, with its variables filled in. */
export type Text = (run: Run) => string;

/** RFC 5429 §2.4, and RFC 5230 §4.7. */
const NOT_WITH_REJECT = new Set(['keep', 'fileinto', 'redirect', 'reject', 'vacation']);

export class Run {
  readonly input: SieveInput;
  readonly actions: Action[] = [];
  /** By lower-case name. The empty name holds the flags of RFC 5232 §3. */
  readonly variables = new Map<string, string>();
  /** What the last successful `:matches` found. */
  captures: string[] = [];
  keepsImplicitly = true;
  hasStopped = false;
  readonly #remembered = new Map<string, string[]>();
  #work = 0;

  constructor(input: SieveInput) {
    this.input = input;
  }

  act(action: Action): void {
    const identity = JSON.stringify(action);
    const isRepeatable = action.type !== 'reject' && action.type !== 'vacation';
    if (isRepeatable && this.actions.some((other) => JSON.stringify(other) === identity)) return;
    this.actions.push(action);
    this.spend(1000 * this.actions.length);

    const count = (type: string) => this.actions.filter((each) => each.type === type).length;
    if (count('reject') > 0 && this.actions.filter(({ type }) => NOT_WITH_REJECT.has(type)).length > 1) {
      throw new SieveError('A message that is rejected cannot also be kept, forwarded, answered or rejected again.');
    }
    if (count('vacation') > 1) throw new SieveError('A message can get only one vacation reply.');
    if (count('redirect') > SIEVE_LIMITS.redirects) {
      throw new SieveError(`A message can be redirected to ${SIEVE_LIMITS.redirects} addresses.`);
    }
    if (this.actions.length > SIEVE_LIMITS.actions) {
      throw new SieveError(`A script can take ${SIEVE_LIMITS.actions} actions on a message.`);
    }
  }

  spend(characters: number): void {
    this.#work += characters;
    if (this.#work > SIEVE_LIMITS.work) throw new SieveError('The script takes too long on this message.');
  }

  /** Decodes a piece of the message once, however many tests read it. */
  remember(name: string, read: () => string[]): string[] {
    const values = this.#remembered.get(name) ?? read();
    this.#remembered.set(name, values);
    return values;
  }
}
