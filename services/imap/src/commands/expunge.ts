import { command } from '../command.ts';
import { Bad } from '../errors.ts';
import { expungeDeleted } from '../mailboxes/change-messages.ts';
import { parseSequenceSet } from '../syntax/sequence-set.ts';

/** RFC 9051 §6.4.3 and §6.4.9, RFC 7162 §3.2.7. */
export const expunge = command({
  state: 'selected',
  takesUids: true,
  parse: (args) => (args.more() ? parseSequenceSet(args) : undefined),
  async run(session, uids, { byUid }) {
    if (byUid !== (uids !== undefined)) throw new Bad('UID EXPUNGE takes a set of UIDs, and EXPUNGE takes nothing.');
    const { selected: selection } = session;
    selection.requireWritable();
    await selection.refresh();
    await expungeDeleted(
      session,
      uids ? selection.messages(uids, true).map(({ entry }) => entry) : selection.view.entries,
    );
    await selection.catchUp();
    return { code: session.enabled.has('CONDSTORE') ? `HIGHESTMODSEQ ${selection.modseq}` : undefined };
  },
});
