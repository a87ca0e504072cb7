/** The threading algorithms of RFC 5256 §3. Nothing recurses, since a chain of replies may be as long as the mailbox. */
import type { SortSummary } from './summaries.ts';

export interface Threaded extends SortSummary {
  /** What the response calls it: its sequence number or its UID, which are in the same order. */
  id: number;
}

/** Without a message, it stands for one that is only referred to. */
export interface ThreadNode {
  message: Threaded | undefined;
  children: ThreadNode[];
}

interface Link {
  message?: Threaded;
  parent?: Link | undefined;
  hasChildren?: boolean;
}

export function threadBySubject(messages: Threaded[]): ThreadNode[] {
  const nodes = messages.map((message): ThreadNode => ({ message, children: [] })).sort(byDate);
  const groups = Map.groupBy(nodes, ({ message }) => message?.subject).values();
  return [...groups].map(([first, ...children]) => ({ message: first?.message, children }));
}

export function threadByReferences(messages: Threaded[]): ThreadNode[] {
  const { roots, nodes } = withoutGaps(linkMessages(messages));
  for (const root of roots) root.children.sort(byDate);
  const merged = mergeBySubject(roots.sort(byDate));
  for (const node of [...nodes, ...merged]) node.children.sort(byDate);
  return merged.sort(byDate);
}

export function formatThreads(roots: ThreadNode[]): string {
  let text = '';
  const enclosed = (nodes: ThreadNode[]) => nodes.toReversed().flatMap((node) => [')', node, '(']);
  const pending = enclosed(roots);
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === 'string') {
      text += next;
      continue;
    }
    const { message, children } = next;
    if (message) text += children.length > 0 ? `${message.id} ` : message.id;
    for (const piece of children.length === 1 ? children : enclosed(children)) pending.push(piece);
  }
  return text;
}

/** Step 1. */
function linkMessages(messages: Threaded[]): Link[] {
  const byId = new Map<string, Link>();
  const linkOf = (id: string) => byId.getOrInsert(id, {});
  return messages.map((message) => {
    const named = message.messageId === undefined ? undefined : linkOf(message.messageId);
    const own: Link = named && !named.message ? named : {};
    own.message = message;
    let previous: Link | undefined;
    for (const link of message.references.map(linkOf)) {
      if (previous && !link.parent) attach(link, previous);
      previous = link;
    }
    own.parent = undefined;
    if (previous) attach(own, previous);
    return own;
  });
}

function attach(child: Link, parent: Link): void {
  let above: Link | undefined = parent;
  while (child.hasChildren && above && above !== child) above = above.parent;
  if (above === child) return;
  child.parent = parent;
  parent.hasChildren = true;
}

/** Steps 2 and 3: of the messages that are only referred to, those stay that hold several together at the top. */
function withoutGaps(links: Link[]): { roots: ThreadNode[]; nodes: ThreadNode[] } {
  const nodes = new Map<Link, ThreadNode>();
  const nodeOf = (link: Link) => nodes.getOrInsert(link, { message: link.message, children: [] });
  for (const link of links) {
    let { parent } = link;
    while (parent && !parent.message && parent.parent) parent = parent.parent;
    const node = nodeOf(link);
    if (parent) nodeOf(parent).children.push(node);
  }
  const tops = [...nodes].filter(([link]) => !link.parent).map(([, node]) => node);
  const roots = tops.flatMap((top) => (!top.message && top.children.length === 1 ? top.children : top));
  return { roots, nodes: [...nodes.values()] };
}

/** Step 5. */
function mergeBySubject(roots: ThreadNode[]): ThreadNode[] {
  const groups = Map.groupBy(roots, (root) => firstOf(root)?.subject ?? '');
  return [...groups].flatMap(([subject, group]) => {
    const first = group.find(({ message }) => !message) ?? group.find(({ message }) => !message?.isReply) ?? group[0];
    if (subject === '' || !first) return group;
    let head = first;
    for (const root of group.filter((each) => each !== first)) {
      if (!root.message) head.children = head.children.concat(root.children);
      else if (!head.message || (root.message.isReply && !head.message.isReply)) head.children.push(root);
      else head = { message: undefined, children: [head, root] };
    }
    return head;
  });
}

function firstOf({ message, children }: ThreadNode): Threaded | undefined {
  return message ?? children[0]?.message;
}

function byDate(a: ThreadNode, b: ThreadNode): number {
  const [first, second] = [firstOf(a), firstOf(b)];
  return first && second ? first.sentAt - second.sentAt || first.id - second.id : 0;
}
