/** What a user may know of the mail that was addressed to them: nothing of its other recipients. */
import type { TraceEvent, TraceKind } from './events.ts';
import { accountTerm, type Trace } from './trace.ts';

export interface Story {
  queueId: string | null;
  /** The envelope sender. */
  from: string;
  /** The addresses by which it was meant for this account. */
  to: string[];
  steps: { at: number; kind: TraceKind; detail: string | null }[];
}

/** These befall a message as a whole. Their details are the operator's, and can name anyone. */
const SHARED_KINDS = new Set<TraceKind>(['deferred', 'parked', 'retried', 'held', 'released', 'removed', 'bounced']);
const OWN_KINDS = new Set<TraceKind>(['refused', 'accepted', 'delivered', 'repeat']);
const MESSAGES_SEARCHED = 2000;

/** Newest first. With `sender`, only mail whose envelope sender contains that text. */
export async function storiesFor(trace: Trace, accountId: number, limit: number, sender = ''): Promise<Story[]> {
  const events = await trace.find([accountTerm(accountId)], MESSAGES_SEARCHED / (sender ? 1 : 4));
  return [...Map.groupBy(events, (event) => event.queueId ?? event).values()]
    .flatMap((group) => storyOf(group, accountId) ?? [])
    .filter(({ from }) => from.toLowerCase().includes(sender.trim().toLowerCase()))
    .slice(-limit)
    .reverse();
}

function storyOf(events: TraceEvent[], accountId: number): Story | undefined {
  const isOwn = ({ kind, accountIds }: TraceEvent) => OWN_KINDS.has(kind) && accountIds?.includes(accountId) === true;
  const opening = events.find((event) => (event.kind === 'accepted' || event.kind === 'refused') && isOwn(event));
  if (!opening) return undefined;
  const { queueId = null, from = '', to = [], accountIds = [] } = opening;
  const own = new Set(to.filter((_, index) => accountIds[index] === accountId));
  const isShared = (event: TraceEvent) =>
    SHARED_KINDS.has(event.kind) && (event.to?.some((address) => own.has(address)) ?? true);
  const steps = events
    .filter((event) => isOwn(event) || isShared(event))
    .map((event) => ({ at: event.at, kind: event.kind, detail: isOwn(event) ? (event.detail ?? null) : null }));
  return { queueId, from, to: [...own], steps };
}
