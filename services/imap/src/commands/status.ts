import { command } from '../command.ts';
import { announceStatus } from '../mailboxes/announce-status.ts';
import { findFolder, locate } from '../mailboxes/folders.ts';
import { parseStatusItems } from '../syntax/list.ts';
import { parseMailboxName } from '../syntax/mailbox-name.ts';

/** RFC 9051 §6.3.11. */
export const status = command({
  state: 'loggedIn',
  parse: (args, session) => ({ path: parseMailboxName(args.space(), session), items: parseStatusItems(args.space()) }),
  async run(session, { path, items }) {
    await announceStatus(session, await findFolder(session, locate(session, path)), items);
  },
});
