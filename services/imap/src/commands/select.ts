/** SELECT and EXAMINE (RFC 9051 §6.3.2 and §6.3.3, RFC 7162 §3.2.5). */
import { mailboxIds } from '@postern/mailstore';
import { type Command, command } from '../command.ts';
import { Bad } from '../errors.ts';
import { announceVanished } from '../mailboxes/announce-vanished.ts';
import { findFolder, type Folder, locate } from '../mailboxes/folders.ts';
import { DELIMITER } from '../mailboxes/paths.ts';
import { Selection } from '../mailboxes/selection.ts';
import type { Session } from '../session.ts';
import { formatMailboxName } from '../syntax/mailbox-name.ts';
import { parseSelect, type Remembered } from '../syntax/select.ts';

export const select = opening(false);
export const examine = opening(true);

function opening(onlyReads: boolean): Command {
  return command({
    state: 'loggedIn',
    parse: parseSelect,
    async run(session, { path, wantsCondstore, remembered }) {
      if (remembered && !session.enabled.has('QRESYNC')) throw new Bad('Enable QRESYNC first.');
      if (session.selection) session.untagged('OK [CLOSED] The previous mailbox is closed.');
      session.selection = undefined;
      if (wantsCondstore) session.useCondstore();

      const folder = await findFolder(session, locate(session, path));
      const view = await session.gateway.views.open(session.reader(folder.account), folder.mailbox.id);
      const selection = new Selection(session, view, folder.account, onlyReads || folder.isReadOnly);
      await selection.takeRecent();
      session.selection = selection;

      describe(session, folder);
      if (remembered?.uidValidity === view.uidValidity) await resynchronize(session, remembered);
      return { code: selection.isReadOnly ? 'READ-ONLY' : 'READ-WRITE' };
    },
  });
}

function describe(session: Session, { account, mailbox, path }: Folder): void {
  const { selected: selection } = session;
  selection.announceKeywords();
  selection.announceCount();
  if (session.isRev2) {
    session.untagged(`LIST () "${DELIMITER}" ${formatMailboxName(path, session)}`);
  } else if (mailbox.unseenEmails > 0) {
    const firstUnseen = selection.entries.findIndex(({ keywords }) => !keywords.includes('$seen')) + 1;
    if (firstUnseen > 0) session.untagged(`OK [UNSEEN ${firstUnseen}] The first unseen message.`);
  }
  session.untagged(`OK [UIDVALIDITY ${selection.view.uidValidity}] UIDs are valid.`);
  session.untagged(`OK [UIDNEXT ${selection.uidNext}] The next UID.`);
  session.untagged(`OK [MAILBOXID (${mailboxIds.format(account.id, mailbox.id)})] The id of this mailbox.`);
  selection.announceModseq();
}

async function resynchronize(session: Session, { modseq, uids }: Remembered): Promise<void> {
  const { selected: selection, channel } = session;
  if (modseq >= selection.modseq) return;
  await announceVanished(session, uids, modseq);
  for (const message of selection.messages(uids, true)) {
    // A later change is news. Told here, its modseq would pass for proof that the client knows every expunge before it.
    if (message.entry.modseq > modseq && message.entry.modseq <= selection.modseq) selection.announceFlags(message);
    if (channel.isFull) await channel.flush();
  }
}
