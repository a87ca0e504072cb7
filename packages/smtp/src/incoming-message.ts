/** One DATA command, from its first byte to its reply. Nothing here rejects: every failure is a reply. */
import { type Content, type Log, type MemoryBudget, MessageSpool } from '@postern/platform';
import type { Envelope, SmtpHandlers } from './handlers.ts';
import type { SmtpLimits } from './limits.ts';
import { Reply } from './reply.ts';

/** What the connections of one listener share. */
export interface Site<Recipient extends object> {
  handlers: SmtpHandlers<Recipient>;
  limits: SmtpLimits;
  log: Log;
  spoolFolder: string;
  budget: MemoryBudget;
}

export const TRY_LATER = new Reply(451, '4.3.0', 'Temporary failure on our side, try again later');
const NO_STORAGE = new Reply(452, '4.3.1', 'Not enough storage, try again later');

export function tooLarge({ messageBytes }: SmtpLimits): Reply {
  return new Reply(552, '5.3.4', `Message is larger than ${messageBytes} bytes`);
}

export class IncomingMessage {
  size = 0;
  readonly #site: Site<object>;
  readonly #envelope: Envelope;
  readonly #spool: MessageSpool;
  #refusal: Reply | undefined;
  #flushing: Promise<void> | undefined;

  constructor(site: Site<object>, envelope: Envelope) {
    this.#site = site;
    this.#envelope = envelope;
    this.#spool = new MessageSpool(site.spoolFolder);
  }

  add(content: Buffer): Promise<void> | undefined {
    this.size += content.length;
    if (this.#refusal) return undefined;
    if (this.size > this.#site.limits.messageBytes) {
      this.#refuse(tooLarge(this.#site.limits));
      return this.discard();
    }
    if (!this.#spool.add(content)) return undefined;

    this.#flushing = this.#spool.flush().catch((err: unknown) => {
      this.#site.log.error({ err }, 'cannot spool a message');
      this.#refuse(NO_STORAGE);
    });
    return this.#flushing;
  }

  async finish(receive: (content: Content) => Promise<Reply>): Promise<Reply> {
    try {
      return this.#refusal ?? (await this.#spool.read(this.#site.budget, receive));
    } catch (err) {
      this.#site.log.error({ err }, 'cannot take a message');
      return this.#refuse(TRY_LATER);
    } finally {
      void this.discard();
    }
  }

  async discard(): Promise<void> {
    await this.#flushing;
    await this.#spool.discard().catch((err: unknown) => {
      this.#site.log.warn({ err }, 'cannot close a spool file');
    });
  }

  #refuse(reply: Reply): Reply {
    this.#refusal = reply;
    this.#site.handlers.onRefusal(this.#envelope, reply);
    return reply;
  }
}
