/**
 * A mailbox's path is its names from the top down, with "/" between them. A name may itself hold "/", which is then
 * written "∕" (U+2215). A real "∕" gets "⧵" (U+29F5) before it, and any "⧵" directly before either is doubled, so
 * that every name has one path and every path one name.
 */
import type { Mailbox } from '@postern/mailstore';

export const DELIMITER = '/';
export const INBOX = 'INBOX';
export const OTHER_USERS = 'Other Users';

export function toSegment(name: string): string {
  return name.replace(/(⧵*)([/∕])/g, (_, escapes: string, slash) => `${escapes}${escapes}${slash === '/' ? '' : '⧵'}∕`);
}

export function fromSegment(segment: string): string {
  return segment.replace(
    /(?<!⧵)(⧵*)∕/g,
    (_, { length }: string) => '⧵'.repeat(length >> 1) + (length % 2 === 1 ? '∕' : '/'),
  );
}

/** INBOX has any letter case (RFC 9051 §5.1). */
export function withInboxFolded(path: string): string {
  return path.replace(/^inbox(?=\/|$)/i, INBOX);
}

/** The path of each of one account's mailboxes. */
export function pathsOf(mailboxes: Mailbox[]): Map<Mailbox, string> {
  const paths = new Map<Mailbox, string>();
  const children = Map.groupBy(mailboxes, ({ parentId }) => parentId);
  const visit = (parentId: number | null, prefix: string) => {
    for (const mailbox of children.get(parentId) ?? []) {
      const path = prefix + (mailbox.role === 'inbox' ? INBOX : toSegment(mailbox.name));
      paths.set(mailbox, path);
      visit(mailbox.id, path + DELIMITER);
    }
  };
  visit(null, '');
  return paths;
}

/** From the top down. */
export function ancestorsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}
