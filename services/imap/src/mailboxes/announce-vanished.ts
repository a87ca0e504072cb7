import { countBelow, type Entry, readVanished } from '@postern/mailstore';
import type { Session } from '../session.ts';
import { formatRanges, isInRanges, orderRanges, type Range } from '../syntax/sequence-set.ts';

/**
 * RFC 7162 §3.2.6: which of `uids` have left since a modseq; without the history, all that are not here. One that the
 * client still has a sequence number for is left to a plain VANISHED.
 */
export async function announceVanished(session: Session, uids: Range[], since: number): Promise<void> {
  const { view, entries, uidNext } = session.selected;
  const lastUid = uidNext - 1;
  const asked = orderRanges(uids, lastUid);
  const left = await readVanished(view.reader, view.mailboxId, since);

  const isAbsent = (uid: number) => entries[countBelow(entries, uid)]?.uid !== uid;
  const vanished = left
    ? left.filter((uid) => isInRanges(asked, uid) && isAbsent(uid)).map((uid): Range => [uid, uid])
    : asked.flatMap(([from, to]) => gapsBetween(entries, Math.max(from, 1), Math.min(to, lastUid)));
  if (vanished.length > 0) session.untagged(`VANISHED (EARLIER) ${formatRanges(orderRanges(vanished, lastUid))}`);
}

function gapsBetween(entries: Entry[], from: number, to: number): Range[] {
  const gaps: Range[] = [];
  let next = from;
  for (const { uid } of entries.slice(countBelow(entries, from), countBelow(entries, to + 1))) {
    if (uid > next) gaps.push([next, uid - 1]);
    next = uid + 1;
  }
  if (next <= to) gaps.push([next, to]);
  return gaps;
}
