/** Writes FETCH responses no faster than the client takes them, reading a little ahead. */
import { emailIds, type Entry, threadIds } from '@postern/mailstore';
import { inBatches } from '@postern/platform';
import { Disconnected } from '../errors.ts';
import { changeFlags } from '../mailboxes/change-messages.ts';
import type { Message, Selection } from '../mailboxes/selection.ts';
import type { Session } from '../session.ts';
import { formatDateTime } from '../syntax/dates.ts';
import type { Attribute, FetchRequest } from '../syntax/fetch.ts';
import { ContentItems, type Piece, type Streamed } from './content-items.ts';
import { BATCH_LIMITS, isSmall, readSmall } from './contents.ts';

interface Batch {
  messages: Message[];
  remembered: (Piece[] | undefined)[];
  reading: Promise<Map<Entry, Buffer>>;
}

const BATCHES_AHEAD = 2;
const SEEN = { mode: 'add', flags: { keywords: ['$seen'], isDeleted: false } } as const;

/** Tells whether all were sent. A message whose bytes have been destroyed cannot be. */
export async function sendMessages(session: Session, messages: Message[], request: FetchRequest): Promise<boolean> {
  const { channel, selected: selection } = session;
  const items = new ContentItems(session, request);
  const marksSeen = !selection.isReadOnly && request.sections.some((section) => section.marksSeen);
  const attributes = [...request.attributes];
  const withFlags = new Set<Attribute>([...attributes, 'UID', 'FLAGS']);
  if (session.enabled.has('CONDSTORE')) withFlags.add('MODSEQ');

  let isComplete = true;
  for await (const batch of readBatches(session, messages, items)) {
    const contents = await batch.reading;
    const newlySeen = marksSeen ? await markSeen(session, batch.messages) : undefined;
    for (const [index, { number, entry }] of batch.messages.entries()) {
      const raw = contents.get(entry);
      let pieces = batch.remembered[index] ?? (raw && items.fromBytes(entry, raw));
      if (!pieces && !isSmall(entry)) pieces = await items.fromLarge(entry);
      isComplete &&= pieces !== undefined;
      if (!pieces) continue;

      const names = newlySeen?.has(entry) ? [...withFlags] : attributes;
      const head = names.map((name) => formatAttribute(selection, entry, name)).join(' ');
      if (head === '' && typeof pieces[0] === 'string') pieces[0] = pieces[0].slice(1);
      channel.write(`* ${number} FETCH (${head}`);
      for (const piece of pieces) {
        if (typeof piece === 'string' || Buffer.isBuffer(piece)) channel.write(piece);
        else await sendStream(session, piece);
        if (channel.isFull) await channel.flush();
      }
      channel.write(')\r\n');
      if (channel.isFull) await channel.flush();
    }
  }
  return isComplete;
}

/** Each batch is given once the reading of the next few has begun. */
async function* readBatches(session: Session, all: Message[], items: ContentItems): AsyncGenerator<Batch> {
  const begun: Batch[] = [];
  for await (const messages of inBatches(all, BATCH_LIMITS)) {
    begun.push(beginBatch(session, messages, items));
    if (begun.length > BATCHES_AHEAD) yield* begun.splice(0, 1);
  }
  yield* begun;
}

function beginBatch({ selected: selection, gateway }: Session, messages: Message[], items: ContentItems): Batch {
  const remembered = messages.map(({ entry }) => items.fromMemory(entry));
  const unread = messages.filter(({ entry }, index) => !remembered[index] && isSmall(entry));
  const reading =
    messages.length === 1 && unread[0]
      ? gateway.readAhead.read(selection, unread[0])
      : readSmall(
          selection.view.reader,
          unread.map(({ entry }) => entry),
        );
  // Its failure is met when its turn comes, if it does.
  reading.catch(() => {});
  return { messages, remembered, reading };
}

async function markSeen(session: Session, messages: Message[]): Promise<Set<Entry>> {
  const unseen = messages.filter(({ entry }) => !entry.keywords.includes('$seen'));
  const outcomes = await changeFlags(session, unseen, SEEN);
  return new Set(outcomes.map(({ message }) => message.entry));
}

function formatAttribute(selection: Selection, entry: Entry, name: Attribute): string {
  switch (name) {
    case 'UID':
      return `UID ${entry.uid}`;
    case 'FLAGS':
      return selection.flagsOf(entry);
    case 'INTERNALDATE':
      return `INTERNALDATE ${formatDateTime(entry.receivedAt)}`;
    case 'RFC822.SIZE':
      return `RFC822.SIZE ${entry.size}`;
    case 'MODSEQ':
      return `MODSEQ (${entry.modseq})`;
    case 'EMAILID':
      return `EMAILID (${emailIds.format(selection.account.id, entry)})`;
    case 'THREADID':
      return `THREADID (${threadIds.format(selection.account.id, entry.threadId)})`;
  }
}

/** The length is already sent, so a literal that cannot be finished can only end the connection. */
async function sendStream({ channel, gateway }: Session, { length, chunks }: Streamed): Promise<void> {
  let sent = 0;
  try {
    for await (const chunk of chunks) {
      channel.write(chunk);
      sent += chunk.length;
      if (channel.isFull) await channel.flush();
    }
  } catch (err) {
    if (!(err instanceof Disconnected)) gateway.log.warn({ err }, 'a message could not be read to its end');
  }
  if (sent === length) return;
  channel.destroy();
  throw new Disconnected();
}
