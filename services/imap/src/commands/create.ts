import { dropSubscription, mailboxIds, Refusal } from '@postern/mailstore';
import { command } from '../command.ts';
import { No } from '../errors.ts';
import { locateWritable, makeWay } from '../mailboxes/folders.ts';
import { parseMailboxName } from '../syntax/mailbox-name.ts';

/** RFC 9051 §6.3.4, RFC 6154 §3, RFC 8474 §4.1. */
export const create = command({
  state: 'loggedIn',
  parse(args, session) {
    const path = parseMailboxName(args.space(), session);
    const uses = () => args.expect('USE ').list(() => args.expect('\\').atom().toLowerCase());
    return { path, roles: args.more() ? args.filledList(uses).flat() : [] };
  },
  async run(session, { path, roles: [role = null, secondRole] }) {
    if (secondRole !== undefined) throw new No('USEATTR', 'A mailbox can have one special use.');
    const place = locateWritable(session, path);
    const creating = session.write(place.account, async (writer) => {
      const isSubscribed = place.prefix === '' && (await dropSubscription(writer, place.path));
      return writer.createMailbox({ ...makeWay(writer, place), role, isSubscribed });
    });
    const { id } = await creating.catch((error: unknown) => {
      throw error instanceof Refusal && error.property === 'role' ? new No('USEATTR', error.message) : error;
    });
    return { code: `MAILBOXID (${mailboxIds.format(place.account.id, id)})` };
  },
});
