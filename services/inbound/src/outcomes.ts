/** Tells the operator what became of each attempt: in the trace, the metrics and the log. Never any content. */
import type { Envelope as QueueEnvelope } from '@postern/queue';
import type { Envelope, Reply } from '@postern/smtp';
import type { InboundDeps } from './edge.ts';

export class Outcomes {
  readonly #deps: InboundDeps;
  readonly #messages;
  readonly #bytes;
  readonly #seconds;
  readonly #refusals;

  constructor(deps: InboundDeps) {
    const { metrics } = deps;
    this.#deps = deps;
    this.#messages = metrics.counter('inbound_accepted_total', 'Messages answered with 250', ['dmarc']);
    this.#bytes = metrics.counter('inbound_accepted_bytes_total', 'Bytes of accepted messages');
    this.#seconds = metrics.timer('inbound_accept_seconds', 'Time to check and commit a message');
    this.#refusals = metrics.counter('inbound_refused_total', 'Refused recipients and messages', ['status']);
  }

  /** The queue has already traced the acceptance, as part of its commit. */
  accepted({ queueId, receivedAt, client, verdict }: QueueEnvelope, bytes: number): void {
    this.#messages.inc({ dmarc: verdict.dmarc });
    this.#bytes.inc(bytes);
    this.#seconds.observe((Date.now() - receivedAt) / 1000);
    this.#deps.log.debug({ queueId, client, bytes }, 'accepted');
  }

  /** Not traced, since there is no envelope to find it by, and a flood of connections should cost no writes. */
  turnedAway(client: string, reply: Reply): Reply {
    this.#refusals.inc({ status: reply.status });
    this.#deps.log.debug({ client, detail: String(reply) }, 'turned away');
    return reply;
  }

  refused({ client, sender, addresses }: Envelope, reply: Reply, messageId?: string): Reply {
    const event = { client: client.ip, from: sender, to: addresses, messageId, detail: String(reply) };
    this.#refusals.inc({ status: reply.status });
    void this.#addressees(addresses, reply).then((whom) =>
      this.#deps.trace.note({ kind: 'refused', ...event, ...whom }),
    );
    this.#deps.log.debug(event, 'refused');
    return reply;
  }

  /** Whose mail it was, so that they can see the refusal. The reply does not wait for this. */
  async #addressees(addresses: string[], { status }: Reply): Promise<{ to: string[]; accountIds?: number[] }> {
    const isNobodyOrOutage = status === '5.1.1' || status === '4.3.0';
    if (isNobodyOrOutage) return { to: addresses };
    const found = await Promise.all(
      addresses.map((address) => this.#deps.directory.resolveRecipient(address).catch(() => undefined)),
    );
    const copies = addresses.flatMap((address, index) => {
      const resolution = found[index];
      return resolution?.kind === 'local' ? resolution.accounts.map(({ id }) => ({ address, id })) : [];
    });
    const owned = copies.map(({ address }) => address);
    return { to: [...owned, ...new Set(addresses).difference(new Set(owned))], accountIds: copies.map(({ id }) => id) };
  }
}
