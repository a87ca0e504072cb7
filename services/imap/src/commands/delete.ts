import { keepSubscription } from '@postern/mailstore';
import { command } from '../command.ts';
import { locateWritable, requireMailbox } from '../mailboxes/folders.ts';
import { parseMailboxName } from '../syntax/mailbox-name.ts';

/** RFC 9051 §6.3.5. Its messages stay in the other mailboxes that hold them. */
export const deleteMailbox = command({
  state: 'loggedIn',
  parse: (args, session) => parseMailboxName(args.space(), session),
  async run(session, path) {
    const place = locateWritable(session, path);
    const deletedId = await session.write(place.account, async (writer) => {
      const { id, isSubscribed } = requireMailbox(writer, place);
      await writer.destroyMailbox(id, { removeEmails: true });
      if (isSubscribed && place.prefix === '') await keepSubscription(writer, place.path);
      return id;
    });
    const { selection } = session;
    if (selection?.account.id === place.account.id && selection.view.mailboxId === deletedId)
      selection.hasDeletedIt = true;
  },
});
