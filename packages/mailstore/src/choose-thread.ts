import type { Sql } from '@postern/platform';
import { type Ledger, track } from './ledger.ts';
import { loadEmails, loadLinks } from './load-ledgers.ts';
import { LIMITS } from './model.ts';

/**
 * Finds the thread for a new email, whatever the order in which a conversation arrives. If the email joins several
 * threads, the largest takes the others' emails, as far as they fit. A full thread is continued in a new one.
 */
export async function chooseThread(sql: Sql, ledger: Ledger, links: number[]): Promise<number> {
  await loadLinks(
    sql,
    links.map((link) => [ledger, link]),
  );
  const sizeOf = (id: number) => ledger.membersOf(id).length;
  const linked = links.flatMap((link) => ledger.links.get(link)?.current ?? []).map((id) => ledger.survivorOf(id));
  const [largest, ...others] = [...new Set(linked)]
    .filter((id) => sizeOf(id) > 0 && sizeOf(id) < LIMITS.emailsPerThread)
    .toSorted((a, b) => sizeOf(b) - sizeOf(a) || a - b);

  const threadId = largest ?? ledger.nextId();
  for (const other of others) {
    if (sizeOf(threadId) + sizeOf(other) < LIMITS.emailsPerThread) await merge(sql, ledger, other, threadId);
  }
  for (const link of links) track(ledger.links, link, threadId);
  return threadId;
}

/** A thread id never changes in place (RFC 8621 §3), so each email is destroyed and made again, with new UIDs. */
async function merge(sql: Sql, ledger: Ledger, from: number, into: number): Promise<void> {
  const keys = ledger.membersOf(from).map(({ key }) => key);
  await loadEmails(sql, ledger, keys);
  for (const email of keys.flatMap((key) => ledger.emails.get(key)?.current ?? [])) {
    ledger.putEmail(email, null, into);
    const memberships = email.memberships.map((place) => ({ ...place, uid: ledger.enter(place.mailboxId).uid }));
    ledger.putEmail(null, { ...email, threadId: into, memberships }, from);
  }
  ledger.merges.set(from, into);
}
