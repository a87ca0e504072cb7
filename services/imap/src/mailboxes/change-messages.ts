/** Writes to the messages of the selected mailbox. Each looks at the rows under the account's lock, not at the view. */
import {
  type AccountWriter,
  checkKeywords,
  type EmailState,
  type Entry,
  type Membership,
  placeIn,
} from '@postern/mailstore';
import type { Session } from '../session.ts';
import type { Flags } from '../syntax/flags.ts';
import type { FlagChange } from '../syntax/store.ts';
import type { Message } from './selection.ts';

export interface Held {
  email: EmailState;
  place: Membership;
}

export interface FlagOutcome {
  message: Message;
  /** Its modseq before and after. */
  before: number;
  after: number;
  /** It had changed since the modseq that the client named. */
  isRefused: boolean;
}

/** Keeps each transaction short, so that deliveries and other readers get their turn. */
const MESSAGES_PER_WRITE = 500;

/** Messages that have been expunged are left out. */
export async function changeFlags(session: Session, messages: Message[], change: FlagChange): Promise<FlagOutcome[]> {
  const { unchangedSince = Infinity } = change;
  const { mailboxId } = session.selected.view;
  return writeEach(session, messages, (writer, { email, place }, message) => {
    if (place.modseq > unchangedSince) return { message, before: place.modseq, after: place.modseq, isRefused: true };
    const { keywords, isDeleted } = flagsAfter(change, email.keywords, place.isDeleted);
    const changed = writer.updateEmail(email, { keywords: [...keywords], deleted: { mailboxId, isDeleted } });
    const after = placeIn(changed, mailboxId)?.modseq ?? place.modseq;
    return { message, before: place.modseq, after, isRefused: false };
  });
}

/** Until the client is told that a message is gone, it may go on changing its flags. They are kept only in memory. */
export function changeExpunged({ selected }: Session, entry: Entry, change: FlagChange): void {
  const { keywords, isDeleted } = flagsAfter(change, entry.keywords, entry.isDeleted);
  Object.assign(entry, { keywords: checkKeywords(keywords), isDeleted });
  for (const keyword of entry.keywords) selected.view.keywords.add(keyword);
}

function flagsAfter({ mode, flags }: FlagChange, keywords: readonly string[], isDeleted: boolean): Flags {
  if (mode === 'replace') return flags;
  const kept = keywords.filter((keyword) => !flags.keywords.includes(keyword));
  if (mode === 'add') return { keywords: [...kept, ...flags.keywords], isDeleted: isDeleted || flags.isDeleted };
  return { keywords: kept, isDeleted: isDeleted && !flags.isDeleted };
}

/** Takes those that are \Deleted out of this mailbox, and out of no other. */
export async function expungeDeleted(session: Session, entries: Entry[]): Promise<void> {
  const deleted = entries.filter(({ isDeleted }) => isDeleted).map((entry) => ({ entry }));
  await writeEach(session, deleted, (writer, { email, place }) => {
    if (place.isDeleted) writer.removeFromMailbox(email, place.mailboxId);
  });
}

/** The loaded email of an entry, if it still has that UID in the mailbox. */
export function findHeld(writer: AccountWriter, mailboxId: number, entry: Entry): Held | undefined {
  const email = writer.email(entry);
  const place = email && placeIn(email, mailboxId);
  return email && place?.uid === entry.uid ? { email, place } : undefined;
}

/** The UIDs of emails as the transaction ends. Adding one email can merge threads, and so renumber those before it. */
export async function finalUids(writer: AccountWriter, mailboxId: number, keys: number[]): Promise<number[]> {
  const emails = await writer.loadEmails(keys);
  return emails.flatMap((email) => placeIn(email, mailboxId)?.uid ?? []);
}

/** The view shows the changes by the time this resolves. */
async function writeEach<Item extends { entry: Entry }, Result>(
  session: Session,
  items: Item[],
  change: (writer: AccountWriter, held: Held, item: Item) => Result,
): Promise<Result[]> {
  const { account, view } = session.selected;
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += MESSAGES_PER_WRITE) {
    const batch = items.slice(start, start + MESSAGES_PER_WRITE);
    const entries = batch.map(({ entry }) => entry);
    const work = (writer: AccountWriter) => {
      const since = writer.state.historyId;
      const written = batch.flatMap((item) => {
        const held = findHeld(writer, view.mailboxId, item.entry);
        return held ? [change(writer, held, item)] : [];
      });
      return { written, updateView: view.follow(writer, since, entries) };
    };
    const { written, updateView } = await session.gateway.mailstore.write(
      account,
      work,
      entries.map(({ key }) => key),
    );
    await updateView();
    results.push(...written);
  }
  return results;
}
