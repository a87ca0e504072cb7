import type { Account } from '@postern/directory';
import type { AccountWriter } from '@postern/mailstore';
import { asAddresses } from '@postern/mime';
import { maySendAs, type Outgoing } from '@postern/outbox';
import { canonicalDomain, domainOf } from '@postern/platform';
import { claimReply, deservesReply, isAway, type Vacation, VACATION_DAYS, type VacationResponse } from '@postern/sieve';
import type { Verdict } from '@postern/spam';
import type { Arrival, Worker } from './arrival.ts';
import type { AwayMessage } from './compose-replies.ts';

type Reply = AwayMessage & Pick<Vacation, 'handle' | 'days'> & Partial<Pick<Vacation, 'from' | 'addresses'>>;

/** Nothing if the account is being removed. */
export async function sendingFor(
  worker: Worker,
  writer: AccountWriter,
  arrival: Arrival,
  verdict: Verdict,
  notes: string[],
) {
  const account = await worker.directory.accounts.byId(writer.accountId);
  return account && new Sending({ worker, writer, arrival, verdict, notes, account });
}

interface Occasion {
  worker: Worker;
  writer: AccountWriter;
  account: Account;
  arrival: Arrival;
  verdict: Verdict;
  /** Told what is sent, or why not. */
  notes: string[];
}

/** The mail that one delivery causes. It is queued in the delivery's transaction, and so goes once. Junk causes none. */
export class Sending {
  readonly #on: Occasion;

  constructor(occasion: Occasion) {
    this.#on = occasion;
  }

  /** Resolves with whether it was done. */
  async redirect(address: string): Promise<boolean> {
    const { account, arrival, verdict } = this.#on;
    const { envelope, message } = arrival;
    if (verdict.isJunk) return this.#decline('not redirected, since it is junk');
    // RFC 5228 §4.2, by the field that we add below.
    if (message.headers.some(({ key, value }) => key === 'delivered-to' && value.trim() === account.address)) {
      return this.#decline('not redirected again, since it has come back');
    }
    return this.#send(`redirected to ${address}`, {
      kind: 'forward',
      sender: envelope.from,
      recipients: [{ address }],
      content: Buffer.concat([Buffer.from(`Delivered-To: ${account.address}\r\n`), message.raw]),
      options: {
        isSenderUnproven: !envelope.verdict.isReturnPathAuthenticated,
        verdict: envelope.verdict,
        requireTls: envelope.requireTls,
      },
    });
  }

  /** Resolves with whether it was done. A refusal sent to a forged address would be spam of our own. */
  async reject(reason: string): Promise<boolean> {
    const { account, arrival, verdict } = this.#on;
    if (verdict.isJunk || !arrival.envelope.verdict.isReturnPathAuthenticated) {
      return this.#decline('rejected by the filter, but there is no proven sender to tell');
    }
    const { composeRejection } = await import('./compose-replies.ts');
    return this.#reply('rejected by the filter', await composeRejection(arrival, account, reason));
  }

  async answerIfAway(response: VacationResponse): Promise<void> {
    if (!isAway(response, this.#on.arrival.envelope.receivedAt)) return;
    await this.answer({
      subject: response.subject ?? undefined,
      reason: response.textBody ?? undefined,
      html: response.htmlBody ?? undefined,
      handle: JSON.stringify(response),
      days: VACATION_DAYS.usual,
    });
  }

  async answer(reply: Reply): Promise<void> {
    const { worker, writer, account, arrival, verdict } = this.#on;
    const { envelope, recipient, message } = arrival;
    const isSuspect = verdict.isJunk || verdict.reasons.some(({ code }) => code === 'spfFailed');
    const ownAddresses = [account.address, recipient.address, ...(reply.addresses ?? [])];
    if (isSuspect || !deservesReply(message, envelope.from, ownAddresses)) return;
    if (!(await claimReply(writer, envelope.from, reply))) return;

    const [wanted] = asAddresses(reply.from ?? '');
    const isAllowed = wanted && (await maySendAs(worker.directory, account, wanted.email));
    // Somebody who knows only an alias is not told the account's address.
    const email = recipient.address.includes('@') ? recipient.address : account.address;
    const from = isAllowed ? wanted : { name: account.name || null, email };
    const { composeAwayMessage } = await import('./compose-replies.ts');
    await this.#reply('vacation reply', await composeAwayMessage(arrival, from, reply), from.email);
  }

  #reply(what: string, content: Buffer, from = this.#on.account.address): Promise<true> {
    const recipients = [{ address: this.#on.arrival.envelope.from }];
    return this.#send(what, {
      kind: 'automatic',
      sender: '',
      recipients,
      content,
      domain: canonicalDomain(domainOf(from)) ?? undefined,
    });
  }

  async #send(what: string, outgoing: Outgoing): Promise<true> {
    const { worker, writer, account, notes } = this.#on;
    const queueId = await worker.outbox.enqueue(writer, await worker.outbox.prepare(account, outgoing));
    notes.push(`${what}, queued as ${queueId}`);
    return true;
  }

  #decline(why: string): false {
    this.#on.notes.push(why);
    return false;
  }
}
