/**
 * COPY and MOVE (RFC 9051 §6.4.7 and §6.4.8), all or nothing. Within an account a copy is one more label on the same
 * email; where the email has that label already, and in another account, it is a new email.
 */
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import {
  type AccountWriter,
  type Entry,
  mailboxIdsOf,
  placeIn,
  type PreparedCopy,
  prepareCopies,
  prepareCopiesFrom,
} from '@postern/mailstore';
import { No } from '../errors.ts';
import type { Session } from '../session.ts';
import type { Flags } from '../syntax/flags.ts';
import { formatSet } from '../syntax/sequence-set.ts';
import { finalUids, findHeld, type Held } from './change-messages.ts';
import { type Place, requireMailbox } from './folders.ts';

export interface Transfer {
  entries: Entry[];
  target: Place;
  isMove: boolean;
  /** UIDs that name nothing are passed over, while a sequence number that does makes the command fail. */
  byUid: boolean;
}

/** The UID of an original, and the key of the email that is its copy. */
type Pair = [uid: number, key: number];

const EMAILS_PER_TURN = 200;

/** Gives the COPYUID response code (RFC 4315 §3), unless there was nothing to copy. */
export function copyMessages(session: Session, transfer: Transfer): Promise<string | undefined> {
  const isSameAccount = transfer.target.account.id === session.selected.account.id;
  return isSameAccount ? copyWithin(session, transfer) : copyAcross(session, transfer);
}

function copyWithin(session: Session, transfer: Transfer): Promise<string | undefined> {
  const { target, isMove } = transfer;
  const sourceId = session.selected.view.mailboxId;
  return session.write(target.account, async (writer) => {
    const targetId = requireMailbox(writer, target, 'TRYCREATE').id;
    const originals = await loadOriginals(writer, sourceId, transfer);
    const alreadyThere = originals.filter(({ email }) => placeIn(email, targetId)).map(({ email }) => email.key);
    const copies = await prepareCopies(writer, alreadyThere);
    const quotaBytes = isMove ? Infinity : target.account.quotaBytes;

    const pairs: Pair[] = [];
    for (const { email, place } of originals) {
      const { uid, isDeleted } = place;
      const copy = copies.get(email.key);
      if (copy) {
        pairs.push([uid, await addCopy(writer, targetId, copy, { ...email, isDeleted }, quotaBytes)]);
        if (isMove) writer.removeFromMailbox(email, sourceId);
      } else {
        const kept = mailboxIdsOf(email).filter((id) => !isMove || id !== sourceId);
        writer.updateEmail(email, { mailboxIds: [...kept, targetId], deleted: { mailboxId: targetId, isDeleted } });
        pairs.push([uid, email.key]);
      }
      if (pairs.length % EMAILS_PER_TURN === 0) await yieldToOthers();
    }
    return copyUid(writer, targetId, pairs);
  });
}

/** The copies commit first, so a crash in a move leaves a message twice and never loses it. */
async function copyAcross(session: Session, transfer: Transfer): Promise<string | undefined> {
  const { target, isMove } = transfer;
  const { account, view } = session.selected;
  await session.selected.refresh();
  const live = transfer.entries.filter(({ isExpunged }) => !isExpunged);
  const keys = live.map(({ key }) => key);
  const copies = await prepareCopiesFrom(session.gateway.mailstore, account, keys);
  checkComplete(transfer, copies.size);

  const code = await session.write(target.account, async (writer) => {
    const targetId = requireMailbox(writer, target, 'TRYCREATE').id;
    const pairs: Pair[] = [];
    for (const entry of live) {
      const copy = copies.get(entry.key);
      if (copy) pairs.push([entry.uid, await addCopy(writer, targetId, copy, entry, target.account.quotaBytes)]);
    }
    return copyUid(writer, targetId, pairs);
  });
  if (isMove) {
    const entries = live.filter(({ key }) => copies.has(key));
    await session.write(account, async (writer) => {
      const originals = await loadOriginals(writer, view.mailboxId, { ...transfer, entries, byUid: true });
      for (const { email } of originals) writer.removeFromMailbox(email, view.mailboxId);
    });
  }
  return code;
}

async function loadOriginals(writer: AccountWriter, mailboxId: number, transfer: Transfer): Promise<Held[]> {
  await writer.loadEmails(transfer.entries.map(({ key }) => key));
  const originals = transfer.entries.flatMap((entry) => findHeld(writer, mailboxId, entry) ?? []);
  checkComplete(transfer, originals.length);
  return originals;
}

function checkComplete({ entries, byUid }: Transfer, found: number): void {
  if (!byUid && found < entries.length) throw new No('EXPUNGEISSUED', 'Some of the messages have been expunged.');
}

async function addCopy(
  writer: AccountWriter,
  mailboxId: number,
  { prepared, prefix }: PreparedCopy,
  { keywords, isDeleted, receivedAt }: Flags & { receivedAt: number },
  quotaBytes: number,
): Promise<number> {
  const placement = { mailboxIds: [mailboxId], keywords: [...keywords], receivedAt, prefix, quotaBytes };
  const email = await writer.addEmail(prepared, placement);
  return writer.updateEmail(email, { deleted: { mailboxId, isDeleted } }).key;
}

async function copyUid(writer: AccountWriter, mailboxId: number, pairs: Pair[]): Promise<string | undefined> {
  const uids = await finalUids(
    writer,
    mailboxId,
    pairs.map(([, key]) => key),
  );
  if (uids.length === 0 || uids.length < pairs.length) return undefined;
  const uidValidity = writer.mailboxes.get(mailboxId)?.uidValidity;
  return `COPYUID ${uidValidity} ${formatSet(pairs.map(([uid]) => uid))} ${formatSet(uids)}`;
}
