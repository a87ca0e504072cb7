/** Ways to reach the leaves of a part tree. */
import { parseAttached } from './parse-message.ts';
import type { Part } from './part.ts';

/** The parts that have content, in the order of the message. An attached message is one leaf. */
export function leaves(root: Part): Part[] {
  return root.children.length === 0 ? [root] : root.children.flatMap(leaves);
}

/** The leaf with this id, which may lie within an attached message. */
export function findPart(root: Part, partId: string): Part | undefined {
  for (const leaf of leaves(root)) {
    if (leaf.partId === partId) return leaf;
    const attached = partId.startsWith(`${leaf.partId}.`) ? parseAttached(leaf) : null;
    if (attached) return findPart(attached, partId);
  }
  return undefined;
}
