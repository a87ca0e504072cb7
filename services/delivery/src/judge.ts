import type { AccountWriter } from '@postern/mailstore';
import type { Part } from '@postern/mime';
import {
  checkColleagueName,
  type Examination,
  examine,
  type Knowledge,
  Locals,
  reason,
  scoreOf,
  type Verdict,
  verdictOf,
} from '@postern/spam';
import type { Arrival, Worker } from './arrival.ts';

export interface Judgement extends Verdict {
  isPromotion: boolean;
}

const NO_KNOWLEDGE: Knowledge = { locals: new Locals([], []), model: undefined, reputation: new Map() };

/** Judges one batch for one shard: each message once, and then for each recipient. Where that fails, mail goes on. */
export class Judge {
  readonly #worker: Worker;
  readonly #knowledge: Knowledge;
  readonly #arrivals: Arrival[];
  readonly #examinations = new Map<Part, Examination | undefined>();
  #fromCorrespondents: Promise<Set<Arrival>> | undefined;

  constructor(worker: Worker, knowledge: Knowledge, arrivals: Arrival[]) {
    this.#worker = worker;
    this.#knowledge = knowledge;
    this.#arrivals = arrivals;
    for (const arrival of arrivals) {
      if (!this.#examinations.has(arrival.message)) this.#examinations.set(arrival.message, this.#examine(arrival));
    }
  }

  /** Does the slow part, before any account is locked. */
  static async prepare(worker: Worker, arrivals: Arrival[]): Promise<Judge> {
    const knowledge = await worker.site.knowledge().catch((err: unknown) => {
      worker.log.error({ err }, 'judging without what the site has learnt');
      return NO_KNOWLEDGE;
    });
    return new Judge(worker, knowledge, arrivals);
  }

  async judge(writer: AccountWriter, arrival: Arrival): Promise<Judgement> {
    const examination = this.#examinations.get(arrival.message);
    if (!examination) {
      const reasons = arrival.envelope.verdict.isQuarantined ? [reason('quarantined')] : [];
      return { ...verdictOf(null, reasons), isPromotion: false };
    }
    const { locals, model } = this.#knowledge;
    const { author, proof, sender, isPromotion } = examination;
    const reasons = [
      ...examination.reasons,
      ...checkColleagueName(author, proof, locals, arrival.recipient),
      ...(await this.#worker.personalModels.reasonsFor(writer, examination, model)),
    ];

    const mayBeTrusted =
      verdictOf(sender, reasons).isJunk && proof.isAligned && !reasons.some(({ code }) => code === 'reportedSender');
    if (mayBeTrusted && (await (this.#fromCorrespondents ??= this.#findCorrespondents())).has(arrival)) {
      reasons.push(reason('correspondent', '', -scoreOf(reasons)));
    }
    if (sender !== null) this.#worker.volumes.count(sender);
    return { ...verdictOf(sender, reasons), isPromotion };
  }

  /** What users here write was screened when they sent it. */
  #examine({ envelope, message, email }: Arrival): Examination | undefined {
    try {
      return envelope.verdict.isLocal ? undefined : examine(this.#knowledge, message, email.summary, envelope.verdict);
    } catch (err) {
      this.#worker.log.error({ err, queueId: envelope.queueId }, 'message not judged');
      return undefined;
    }
  }

  /** One query for the whole batch, made only if some copy needs the answer. */
  async #findCorrespondents(): Promise<Set<Arrival>> {
    const arrivals = this.#arrivals;
    const pairs = arrivals.map(({ recipient, email }) => ({
      accountId: recipient.accountId,
      address: email.summary.from?.length === 1 ? (email.summary.from[0]?.email ?? '') : '',
    }));
    const known = await this.#worker.outbox.haveWrittenTo(arrivals[0]?.recipient.shard ?? 0, pairs);
    return new Set(arrivals.filter((_, index) => known[index]));
  }
}
