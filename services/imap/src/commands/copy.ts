/** COPY and MOVE (RFC 9051 §6.4.7 and §6.4.8). */
import { type Command, command } from '../command.ts';
import { copyMessages } from '../mailboxes/copy-messages.ts';
import { locateWritable } from '../mailboxes/folders.ts';
import { parseMailboxName } from '../syntax/mailbox-name.ts';
import { parseSequenceSet } from '../syntax/sequence-set.ts';

export const copy = transferring(false);
export const move = transferring(true);

function transferring(isMove: boolean): Command {
  return command({
    state: 'selected',
    takesUids: true,
    parse: (args, session) => ({ set: parseSequenceSet(args.space()), path: parseMailboxName(args.space(), session) }),
    async run(session, { set, path }, { byUid }) {
      if (isMove) session.selected.requireWritable();
      const entries = session.selected.messages(set, byUid).map(({ entry }) => entry);
      const code = await copyMessages(session, { entries, target: locateWritable(session, path), isMove, byUid });
      if (!isMove) return { code };
      // The client needs the new UIDs before it hears that the old ones are gone.
      if (code) session.untagged(`OK [${code}] Moved.`);
      return {};
    },
  });
}
