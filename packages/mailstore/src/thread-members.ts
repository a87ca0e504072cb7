/** A thread as a writer sees it, and what it adds to each mailbox's counts. */
import type { Counts } from './model.ts';

export interface Member {
  key: number;
  receivedAt: number;
  isUnread: boolean;
  mailboxIds: number[];
}

export interface StoredMembers {
  emailKeys: number[];
  members: [receivedAt: number, isUnread: number, ...mailboxIds: number[]][];
}

export function unpackMembers({ emailKeys, members }: StoredMembers): Member[] {
  return members.map(([receivedAt, isUnread, ...mailboxIds], index) => ({
    key: emailKeys[index] ?? 0,
    receivedAt,
    isUnread: isUnread === 1,
    mailboxIds,
  }));
}

export function packMembers(members: Member[]): StoredMembers {
  return {
    emailKeys: members.map(({ key }) => key),
    members: members.map(({ receivedAt, isUnread, mailboxIds }) => [receivedAt, Number(isUnread), ...mailboxIds]),
  };
}

/** A copy of the list, in which the email `key` is as `member` says, or is absent. */
export function withMember(members: Member[], key: number, member: Member | null): Member[] {
  const others = members.filter((other) => other.key !== key);
  if (!member) return others;
  const before = others.findLastIndex((other) => (other.receivedAt - member.receivedAt || other.key - key) < 0);
  others.splice(before + 1, 0, member);
  return others;
}

/**
 * RFC 8621 §2: a thread is unread in a mailbox if any of its emails is unread anywhere, except that the Trash and the
 * other mailboxes do not see each other's emails.
 */
export function countThread(members: Member[], trashId: number | undefined): Map<number, Counts> {
  const counts = new Map<number, Counts>();
  let isUnreadOutsideTrash = false;
  for (const { mailboxIds, isUnread } of members) {
    for (const id of mailboxIds) {
      let count = counts.get(id);
      if (!count) counts.set(id, (count = { totalEmails: 0, unreadEmails: 0, totalThreads: 1, unreadThreads: 0 }));
      count.totalEmails++;
      if (isUnread) count.unreadEmails++;
      if (isUnread && id !== trashId) isUnreadOutsideTrash = true;
    }
  }
  counts.forEach((count, id) => {
    count.unreadThreads = Number(id === trashId ? count.unreadEmails > 0 : isUnreadOutsideTrash);
  });
  return counts;
}

/** The email that stands for the thread in each mailbox. */
export function newestByMailbox(members: Member[]): Map<number, Member> {
  const newest = new Map<number, Member>();
  for (const member of members) for (const id of member.mailboxIds) newest.set(id, member);
  return newest;
}
