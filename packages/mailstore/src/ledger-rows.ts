/** The difference between ledgers and the database, as rows to write. Keys are column names. */
import { runsOf } from './history-runs.ts';
import { type EmailState, findPlace, type Ledger, type Membership } from './ledger.ts';
import type { Mailbox } from './model.ts';
import { packSummary } from './stored-summary.ts';
import { type Member, newestByMailbox, packMembers } from './thread-members.ts';

export type LedgerRows = ReturnType<typeof emptyRows>;

function emptyRows() {
  const list = (): object[] => [];
  return {
    accounts: list(),
    mailboxes: list(),
    goneMailboxes: list(),
    newEmails: list(),
    changedEmails: list(),
    goneEmails: list(),
    memberships: list(),
    goneMemberships: list(),
    newestFlags: list(),
    threads: list(),
    goneThreads: list(),
    mergedThreads: list(),
    links: list(),
    history: list(),
  };
}

export function rowsToSave(ledgers: Ledger[]): LedgerRows {
  const rows = emptyRows();
  for (const ledger of ledgers) {
    const { accountId: account_id, lastId, lastUidValidity, historyId, usedBytes, states } = ledger.account;
    rows.accounts.push({
      account_id,
      last_id: lastId,
      last_uid_validity: lastUidValidity,
      history_id: historyId,
      used_bytes: usedBytes,
      states,
    });
    for (const id of ledger.changedMailboxIds) {
      const mailbox = ledger.mailboxes.get(id);
      if (mailbox) rows.mailboxes.push(mailboxRow(account_id, mailbox));
      else rows.goneMailboxes.push({ account_id, id });
    }
    for (const run of runsOf(ledger.history)) rows.history.push({ account_id, ...run });
    addEmails(rows, ledger);
    addMemberships(rows, ledger);
    addThreads(rows, ledger);
  }
  return rows;
}

function addEmails(rows: LedgerRows, ledger: Ledger): void {
  const account_id = ledger.account.accountId;
  for (const [key, { stored, current }] of ledger.emails) {
    if (stored === current) continue;
    if (!current) {
      rows.goneEmails.push({ account_id, key });
      continue;
    }
    const { threadId, keywords, memberships, receivedAt, size, blob } = current;
    const row = {
      account_id,
      key,
      thread_id: threadId,
      keywords,
      mailbox_ids: memberships.map(({ mailboxId }) => mailboxId),
    };
    const added = ledger.newEmails.get(key);
    if (stored || !added) {
      rows.changedEmails.push(row);
      continue;
    }
    rows.newEmails.push({
      ...row,
      received_at: receivedAt,
      size,
      blob: `\\x${blob}`,
      prefix: added.prefix,
      summary: packSummary(added.summary),
      has_attachment: added.summary.hasAttachment,
    });
  }
}

function addMemberships(rows: LedgerRows, ledger: Ledger): void {
  const account_id = ledger.account.accountId;
  const wasNewest = newestPlaces(ledger, 'stored');
  const isNewest = newestPlaces(ledger, 'current');
  const written = new Set<string>();

  for (const { stored, current } of ledger.emails.values()) {
    for (const place of stored?.memberships ?? []) {
      if (findPlace(current, place)) continue;
      rows.goneMemberships.push({ account_id, mailbox_id: place.mailboxId, uid: place.uid });
    }
    if (!current) continue;
    for (const place of current.memberships) {
      if (stored?.memberships.includes(place)) continue;
      const name = placeName(place.mailboxId, current.key);
      const row = membershipRow(account_id, current, place);
      rows.memberships.push({ ...row, is_newest: isNewest.has(name) });
      written.add(name);
    }
  }

  for (const [name, [mailbox_id, { key, receivedAt }]] of [...wasNewest, ...isNewest]) {
    if (written.has(name) || wasNewest.has(name) === isNewest.has(name)) continue;
    rows.newestFlags.push({
      account_id,
      mailbox_id,
      received_at: receivedAt,
      email_key: key,
      is_newest: isNewest.has(name),
    });
  }
}

function addThreads(rows: LedgerRows, ledger: Ledger): void {
  const account_id = ledger.account.accountId;
  for (const [id, { stored, current }] of ledger.threads) {
    if (stored === current) continue;
    if (current) {
      const { emailKeys, members } = packMembers(current);
      rows.threads.push({ account_id, id, email_keys: emailKeys, members });
    } else {
      rows.goneThreads.push({ account_id, id });
    }
  }
  // A row here moves all the stored links of thread "link" to "thread_id".
  for (const from of ledger.merges.keys()) {
    const thread_id = ledger.survivorOf(from);
    if (ledger.membersOf(thread_id).length > 0) rows.mergedThreads.push({ account_id, link: from, thread_id });
  }
  for (const [link, { stored, current }] of ledger.links) {
    if (current === null || current === stored) continue;
    const thread_id = ledger.survivorOf(current);
    if (ledger.membersOf(thread_id).length > 0) rows.links.push({ account_id, link, thread_id });
  }
}

function newestPlaces(ledger: Ledger, version: 'stored' | 'current'): Map<string, [mailboxId: number, Member]> {
  const places = new Map<string, [number, Member]>();
  for (const thread of ledger.threads.values()) {
    for (const [mailboxId, member] of newestByMailbox(thread[version] ?? [])) {
      places.set(placeName(mailboxId, member.key), [mailboxId, member]);
    }
  }
  return places;
}

function placeName(mailboxId: number, key: number): string {
  return `${mailboxId} ${key}`;
}

function membershipRow(account_id: number, email: EmailState, place: Membership): object {
  return {
    account_id,
    mailbox_id: place.mailboxId,
    uid: place.uid,
    email_key: email.key,
    thread_id: email.threadId,
    received_at: email.receivedAt,
    entered_at: place.enteredAt,
    modseq: place.modseq,
    is_deleted: place.isDeleted,
  };
}

function mailboxRow(account_id: number, mailbox: Mailbox): object {
  return {
    account_id,
    id: mailbox.id,
    parent_id: mailbox.parentId,
    name: mailbox.name,
    role: mailbox.role,
    color: mailbox.color,
    sort_order: mailbox.sortOrder,
    is_subscribed: mailbox.isSubscribed,
    uid_validity: mailbox.uidValidity,
    uid_next: mailbox.uidNext,
    modseq: mailbox.modseq,
    total_emails: mailbox.totalEmails,
    unread_emails: mailbox.unreadEmails,
    total_threads: mailbox.totalThreads,
    unread_threads: mailbox.unreadThreads,
    total_bytes: mailbox.totalBytes,
    unseen_emails: mailbox.unseenEmails,
  };
}
