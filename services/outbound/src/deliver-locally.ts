/** Hands a message for our own users to the delivery queue, under the same queue id, which makes a second try harmless. */
import type { Outcome } from '@postern/outbox';
import { MemoryBudget } from '@postern/platform';
import { type Addressee, addresseesOf, reachedBy } from '@postern/queue';
import { storeSetback } from './contents.ts';
import type { Job, Outcomes } from './jobs.ts';
import type { Crew } from './lane.ts';

const HANDED_OVER: Outcome = { status: '2.0.0', reply: 'Handed to local delivery' };
const NO_SUCH_USER: Outcome = { status: '5.1.1', reply: 'There is no such user.' };

const memory = new MemoryBudget(32 << 20);

/** Never rejects. */
export async function deliverLocally(crew: Crew, job: Job): Promise<void> {
  const outcomes = await memory
    .spend(job.entry.size, () => handOver(crew, job))
    .catch((error: unknown) => storeSetback(error).outcome);
  await (outcomes ? crew.jobs.finish(job, outcomes) : crew.jobs.giveBack([job]));
}

async function handOver({ deps, contents }: Crew, job: Job): Promise<Outcomes | undefined> {
  const { queueId, kind, sender, details } = job.entry;
  const reached: Addressee[] = [];
  for (const { address } of job.entry.recipients) {
    const resolution = await deps.outbox.parts.directory.resolveRecipient(address);
    if (resolution.kind === 'local') reached.push(...reachedBy(address, resolution));
  }
  const known = new Set(reached.map(({ address }) => address));
  if (known.size === 0) return NO_SUCH_USER;

  const chunks = await Array.fromAsync((await contents.load(job.entry)).chunks());
  const queue = await deps.openQueue();
  if (!job.isOurs) return undefined;
  const isOurOwn = kind !== 'forward';
  const verdict = details.verdict ?? {
    dmarc: isOurOwn ? 'pass' : 'none',
    isQuarantined: false,
    isReturnPathAuthenticated: sender !== '' && !details.isSenderUnproven,
    isLocal: isOurOwn,
  };
  await queue.commit({
    envelope: {
      queueId,
      receivedAt: Date.now(),
      from: sender,
      ...addresseesOf(reached),
      client: '',
      messageId: details.messageId,
      verdict,
      requireTls: details.requireTls,
    },
    content: Buffer.concat([Buffer.from(`Return-Path: <${sender}>\r\n`), ...chunks]),
  });
  return ({ address }) => (known.has(address) ? HANDED_OVER : NO_SUCH_USER);
}
