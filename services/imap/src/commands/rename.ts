import type { AccountWriter, Entry } from '@postern/mailstore';
import { command } from '../command.ts';
import { No } from '../errors.ts';
import { findHeld } from '../mailboxes/change-messages.ts';
import { findFolder, locateWritable, makeWay, requireMailbox } from '../mailboxes/folders.ts';
import { parseMailboxName } from '../syntax/mailbox-name.ts';

/** RFC 9051 §6.3.6. */
export const rename = command({
  state: 'loggedIn',
  parse: (args, session) => ({
    oldPath: parseMailboxName(args.space(), session),
    newPath: parseMailboxName(args.space(), session),
  }),
  async run(session, { oldPath, newPath }) {
    const [from, to] = [locateWritable(session, oldPath), locateWritable(session, newPath)];
    if (from.account.id !== to.account.id) throw new No('CANNOT', 'A mailbox cannot move to another account.');
    const { mailbox } = await findFolder(session, from);
    const inbox =
      mailbox.role === 'inbox' && (await session.gateway.views.open(session.reader(from.account), mailbox.id));

    await session.write(from.account, async (writer) => {
      const { id } = requireMailbox(writer, from);
      const details = makeWay(writer, to);
      if (inbox) await moveAll(writer, [...inbox.entries], id, writer.createMailbox(details).id);
      else writer.updateMailbox(id, details);
    });
  },
});

/** INBOX itself stays, and hands its messages over. */
async function moveAll(writer: AccountWriter, entries: Entry[], fromId: number, toId: number): Promise<void> {
  await writer.loadEmails(entries.map(({ key }) => key));
  for (const { email, place } of entries.flatMap((entry) => findHeld(writer, fromId, entry) ?? [])) {
    const mailboxIds = email.memberships.map(({ mailboxId }) => (mailboxId === fromId ? toId : mailboxId));
    writer.updateEmail(email, { mailboxIds, deleted: { mailboxId: toId, isDeleted: place.isDeleted } });
  }
}
