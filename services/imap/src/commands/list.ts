import { command } from '../command.ts';
import { announceStatus } from '../mailboxes/announce-status.ts';
import { DELIMITER } from '../mailboxes/paths.ts';
import { matchesPattern, pathsAbove, readTree, type TreeNode } from '../mailboxes/tree.ts';
import { type ListRequest, parseList } from '../syntax/list.ts';
import { formatMailboxName } from '../syntax/mailbox-name.ts';

/** RFC 9051 §6.3.9, RFC 5258, RFC 5819, RFC 6154. */
export const list = command({
  state: 'loggedIn',
  parse: parseList,
  async run(session, request) {
    if (request.asksForDelimiter) return session.untagged(`LIST (\\Noselect) "${DELIMITER}" ""`);
    const { selections, patterns, status } = request;
    const tree = await readTree(session);
    const matching = new Set(tree.filter(({ path }) => patterns.some((pattern) => matchesPattern(path, pattern))));
    const selected = new Set(tree.filter((node) => isSelected(node, request)));

    const recursive = selections.includes('RECURSIVEMATCH') ? [...selected] : [];
    const aboveSelected = pathsAbove(recursive);
    const aboveUnlisted = pathsAbove(recursive.filter((node) => !matching.has(node)));
    const reasons = selections.filter((each) => each === 'SUBSCRIBED' || each === 'SPECIAL-USE');
    const childInfo = ` ("CHILDINFO" (${reasons.map((reason) => `"${reason}"`).join(' ')}))`;

    for (const node of matching) {
      const { path, folder } = node;
      if (!selected.has(node) && !aboveUnlisted.has(path)) continue;
      const name = formatMailboxName(path, session) + (aboveSelected.has(path) ? childInfo : '');
      session.untagged(`LIST (${attributesOf(node, request).join(' ')}) "${DELIMITER}" ${name}`);
      if (folder && status.length > 0 && selected.has(node)) await announceStatus(session, folder, status);
      if (session.channel.isFull) await session.channel.flush();
    }
  },
});

function isSelected(node: TreeNode, { selections }: ListRequest): boolean {
  if (selections.includes('SPECIAL-USE') && specialUseOf(node) === undefined) return false;
  return selections.includes('SUBSCRIBED') ? node.isSubscribed : node.folder !== undefined || node.hasChildren;
}

function attributesOf(node: TreeNode, { returnsSubscribed }: ListRequest): string[] {
  const attributes = [node.hasChildren ? '\\HasChildren' : '\\HasNoChildren'];
  if (!node.folder) attributes.push(node.hasChildren ? '\\Noselect' : '\\NonExistent');
  if (returnsSubscribed && node.isSubscribed) attributes.push('\\Subscribed');
  return attributes.concat(specialUseOf(node) ?? []);
}

/** Those of a shared account are left out, or a client might file its own Sent mail there. */
export function specialUseOf({ folder }: TreeNode): string | undefined {
  const role = folder?.prefix === '' ? folder.mailbox.role : null;
  return role === null || role === 'inbox' ? undefined : `\\${role.charAt(0).toUpperCase()}${role.slice(1)}`;
}
