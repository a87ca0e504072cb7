import { command } from '../command.ts';
import { DELIMITER } from '../mailboxes/paths.ts';
import { matchesPattern, pathsAbove, readTree } from '../mailboxes/tree.ts';
import { parseList } from '../syntax/list.ts';
import { formatMailboxName } from '../syntax/mailbox-name.ts';
import { specialUseOf } from './list.ts';

/** RFC 3501 §6.3.9. With "%", a parent stands in for the subscriptions below it. */
export const lsub = command({
  state: 'loggedIn',
  parse: parseList,
  async run(session, { patterns: [pattern = ''] }) {
    const tree = await readTree(session);
    const matching = new Set(tree.filter(({ path }) => matchesPattern(path, pattern)));
    const unlisted = pattern.includes('%') ? tree.filter((node) => node.isSubscribed && !matching.has(node)) : [];
    const standIns = pathsAbove(unlisted);

    for (const node of matching) {
      if (!node.isSubscribed && !standIns.has(node.path)) continue;
      const attribute = node.isSubscribed && node.folder ? (specialUseOf(node) ?? '') : '\\Noselect';
      session.untagged(`LSUB (${attribute}) "${DELIMITER}" ${formatMailboxName(node.path, session)}`);
    }
  },
});
