/** RFC 9208. Each account is one quota root, named by the prefix of its mailboxes. */
import { command } from '../command.ts';
import { No } from '../errors.ts';
import { locate, type Root, rootsOf } from '../mailboxes/folders.ts';
import type { Session } from '../session.ts';
import { formatMailboxName, parseMailboxName } from '../syntax/mailbox-name.ts';

export const getQuota = command({
  state: 'loggedIn',
  parse: (args, session) => parseMailboxName(args.space(), session),
  async run(session, name) {
    const root = rootsOf(session).find(({ prefix }) => prefix === name);
    if (!root) throw new No('NONEXISTENT', 'There is no such quota root.');
    await announceQuota(session, root);
  },
});

export const getQuotaRoot = command({
  state: 'loggedIn',
  parse: (args, session) => parseMailboxName(args.space(), session),
  async run(session, path) {
    const place = locate(session, path);
    session.untagged(`QUOTAROOT ${formatMailboxName(place.path, session)} ${formatMailboxName(place.prefix, session)}`);
    await announceQuota(session, place);
  },
});

export const setQuota = command({
  state: 'loggedIn',
  parse(args) {
    args.space().astring();
    args.space().list(() => args.atom());
  },
  run() {
    throw new No('NOPERM', 'Only the operator can set a quota.');
  },
});

async function announceQuota(session: Session, { account, prefix }: Root): Promise<void> {
  const { usedBytes } = await session.reader(account).state();
  const storage = `STORAGE ${Math.ceil(usedBytes / 1024)} ${Math.floor(account.quotaBytes / 1024)}`;
  session.untagged(`QUOTA ${formatMailboxName(prefix, session)} (${storage})`);
}
