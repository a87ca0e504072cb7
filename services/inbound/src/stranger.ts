import { type Database, type Log, type Place } from '@postern/platform';
import type { Addressee } from '@postern/queue';
import { Reply } from '@postern/smtp';
import {
  type Ban,
  type Bans,
  GREYLIST_SECONDS,
  isGreylisted,
  type Proof,
  type RateLimits,
  type Reason,
  reason,
} from '@postern/spam';

interface Keepers {
  limits: RateLimits;
  bans: Bans;
  database: Database;
  log: Log;
}

const BAN_MS = 30 * 60_000;
const TOO_MANY_MESSAGES = new Reply(451, '4.7.1', 'Too many messages from your network, try again later');
const RECIPIENT_FLOODED = new Reply(451, '4.2.1', 'This recipient is getting mail too fast, try again later');
const GREYLISTED = new Reply(451, '4.7.1', `Greylisted, try again in ${GREYLIST_SECONDS} seconds`);

export function bannedReply({ reason: why, until }: Ban): Reply {
  return new Reply(421, '4.7.0', `${why}, try again after ${new Date(until).toISOString()}`);
}

/** One connection from a client that is not spared. Each check refuses with a reply, or gives nothing. */
export class Stranger {
  readonly #keepers: Keepers;
  readonly #place: Place;
  /** What speaks against the client itself. */
  readonly #findings: Promise<Reason[]>;

  constructor(keepers: Keepers, place: Place, findings: Promise<Reason[]>) {
    this.#keepers = keepers;
    this.#place = place;
    this.#findings = findings;
  }

  /** A ban also ends the connections that were open when it began. */
  async checkBan(): Promise<Reply | undefined> {
    const ban = await this.#keepers.bans.on(this.#place);
    return ban && bannedReply(ban);
  }

  /** A client that names many addresses that do not exist is looking for those that do. */
  async noteUnknownRecipient(): Promise<Reply | undefined> {
    const { limits, bans, log } = this.#keepers;
    const address = await limits.count('unknownRecipients', this.#place);
    if (address === undefined) return undefined;
    const ban = { address, until: Date.now() + BAN_MS, reason: 'Too many unknown recipients' };
    log.warn(ban, 'client banned');
    // The count starts again, so that lifting the ban is enough.
    await Promise.all([bans.add(ban), limits.forget('unknownRecipients', address)]);
    return bannedReply(ban);
  }

  /** As with a full mailbox, one member does not hold up a group's mail. */
  async checkRecipientRate(members: Addressee[]): Promise<Reply | undefined> {
    for (const member of members) {
      if (!(await this.#keepers.limits.isFlooded(nameOf(member)))) return undefined;
    }
    return RECIPIENT_FLOODED;
  }

  async checkMessageRate(): Promise<Reply | undefined> {
    return (await this.#keepers.limits.count('messages', this.#place)) ? TOO_MANY_MESSAGES : undefined;
  }

  /** What speaks against a message from this client. Only one that is both unproven and suspect is greylisted. */
  async weigh(sender: string, { spf, dkim }: { spf: string; dkim: string }, proof: Proof): Promise<Reason[] | Reply> {
    const findings = await this.#findings;
    if (proof.domain !== undefined || spf === 'temperror' || dkim === 'temperror') return findings;
    const suspicions = spf === 'fail' ? [...findings, reason('spfFailed')] : findings;
    if (suspicions.length > 0 && (await isGreylisted(this.#keepers.database, this.#place, sender))) return GREYLISTED;
    return [...suspicions, reason('unauthenticated')];
  }

  /** Only accepted mail counts, or anybody could block a mailbox by naming it often. */
  async noteAccepted(reached: Addressee[]): Promise<void> {
    const names = new Set(reached.map(nameOf));
    await Promise.allSettled(Array.from(names, (name) => this.#keepers.limits.countCopy(name)));
  }
}

function nameOf(addressee: Addressee): string {
  return 'target' in addressee ? addressee.target.toLowerCase() : String(addressee.accountId);
}
