/** SUBSCRIBE and UNSUBSCRIBE (RFC 9051 §6.3.7 and §6.3.8). They set the mailbox's `isSubscribed`, as JMAP does. */
import { dropSubscription } from '@postern/mailstore';
import { type Command, command } from '../command.ts';
import { findFolder, findMailbox, locate, locateWritable, requireMailbox } from '../mailboxes/folders.ts';
import { parseMailboxName } from '../syntax/mailbox-name.ts';

export const subscribe = setting(true);
export const unsubscribe = setting(false);

function setting(isSubscribed: boolean): Command {
  return command({
    state: 'loggedIn',
    parse: (args, session) => parseMailboxName(args.space(), session),
    async run(session, path) {
      const wanted = locate(session, path);
      if (wanted.isReadOnly && (await findFolder(session, wanted)).mailbox.isSubscribed === isSubscribed) return;

      const place = locateWritable(session, path);
      await session.write(place.account, async (writer) => {
        const mailbox = isSubscribed ? requireMailbox(writer, place) : findMailbox(writer, place.names);
        if (mailbox) writer.updateMailbox(mailbox.id, { isSubscribed });
        await dropSubscription(writer, place.path);
      });
    },
  });
}
