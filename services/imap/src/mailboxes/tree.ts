/** Every name that LIST and LSUB can show, and the patterns that choose among them (RFC 9051 §6.3.9). */
import { keptSubscriptions } from '@postern/mailstore';
import type { Session } from '../session.ts';
import { type Folder, rootsOf } from './folders.ts';
import { ancestorsOf, DELIMITER, INBOX, pathsOf } from './paths.ts';

export interface TreeNode {
  path: string;
  /** Absent for a level of the shared namespace, and for a subscription that has outlived its mailbox. */
  folder: Folder | undefined;
  isSubscribed: boolean;
  hasChildren: boolean;
}

/** Parents come before their children. */
export async function readTree(session: Session): Promise<TreeNode[]> {
  const nodes = new Map<string, TreeNode>();
  const nodeAt = (path: string) =>
    nodes.getOrInsert(path, { path, folder: undefined, isSubscribed: false, hasChildren: false });

  for (const root of rootsOf(session)) {
    const reader = session.reader(root.account);
    for (const [mailbox, inner] of pathsOf(await reader.follow(() => reader.mailboxes()))) {
      const path = root.prefix + inner;
      for (const ancestor of ancestorsOf(path)) nodeAt(ancestor).hasChildren = true;
      Object.assign(nodeAt(path), { folder: { ...root, path, mailbox }, isSubscribed: mailbox.isSubscribed });
    }
  }
  for (const path of await keptSubscriptions(session.reader(session.account))) {
    for (const ancestor of ancestorsOf(path)) nodeAt(ancestor);
    if (!nodeAt(path).folder) nodeAt(path).isSubscribed = true;
  }
  return [...nodes.values()];
}

/** The paths that have one of these nodes below them. */
export function pathsAbove(nodes: TreeNode[]): Set<string> {
  return new Set(nodes.flatMap(({ path }) => ancestorsOf(path)));
}

/** Follows every way to match at once, so that no pattern makes it backtrack. */
export function matchesPattern(path: string, written: string): boolean {
  const pattern = written.replace(/[*%]{2,}/g, (run) => (run.includes('*') ? '*' : '%'));
  if (pattern === '*') return true;
  const foldedLength = path === INBOX || path.startsWith(INBOX + DELIMITER) ? INBOX.length : 0;
  const isWildcard = (at: number) => pattern[at] === '*' || pattern[at] === '%';
  const reach = (places: Set<number>, at: number) => (isWildcard(at) ? places.add(at).add(at + 1) : places.add(at));

  let places = reach(new Set(), 0);
  for (let index = 0; index < path.length && places.size > 0; index++) {
    const next = new Set<number>();
    for (const at of places) {
      const wanted = index < foldedLength ? pattern[at]?.toUpperCase() : pattern[at];
      if (wanted === '*' || (wanted === '%' && path[index] !== DELIMITER)) reach(next, at);
      else if (wanted === path[index]) reach(next, at + 1);
    }
    places = next;
  }
  return places.has(pattern.length);
}
