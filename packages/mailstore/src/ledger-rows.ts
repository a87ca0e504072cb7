/** The difference between ledgers and the database, as rows to write. Keys are column names. */
import { runsOf } from './history-runs.ts';
import { type EmailState, findPlace, type Ledger, mailboxIdsOf, type Membership, placeIn } from './ledger.ts';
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
    newMemberships: list(),
    changedMemberships: list(),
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
    addNewestFlags(rows, ledger);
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
    const { threadId, keywords, receivedAt, size, blob } = current;
    const row = {
      account_id,
      key,
      thread_id: threadId,
      keywords,
      mailbox_ids: mailboxIdsOf(current),
      modseq_floor: stored ? modseqFloorOf(current) : 0,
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
  for (const { stored, current } of ledger.emails.values()) {
    for (const place of stored?.memberships ?? []) {
      if (findPlace(current, place)) continue;
      rows.goneMemberships.push({ account_id, mailbox_id: place.mailboxId, uid: place.uid });
    }
    if (!current) continue;
    for (const place of current.memberships) {
      if (!needsRow(stored, current, place)) continue;
      const { mailboxId: mailbox_id, uid, modseq, isDeleted: is_deleted } = place;
      const is_newest = newestIn(ledger.membersOf(current.threadId), mailbox_id)?.key === current.key;
      if (findPlace(stored, place)) {
        rows.changedMemberships.push({ account_id, mailbox_id, uid, modseq, is_deleted, is_newest });
        continue;
      }
      rows.newMemberships.push({
        account_id,
        mailbox_id,
        uid,
        email_key: current.key,
        thread_id: current.threadId,
        received_at: current.receivedAt,
        entered_at: place.enteredAt,
        modseq,
        is_deleted,
        is_newest,
      });
    }
  }
}

function modseqFloorOf({ memberships }: EmailState): number {
  return memberships.reduce((lowest, { modseq }) => Math.min(lowest, modseq), Infinity);
}

/** Whether a membership is new, or has changed in a way that its email's row cannot tell. */
function needsRow(stored: EmailState | null, current: EmailState, place: Membership): boolean {
  const was = findPlace(stored, place);
  if (!was || was.isDeleted !== place.isDeleted) return true;
  return place.modseq !== was.modseq && place.modseq !== modseqFloorOf(current);
}

/** For memberships that are not written otherwise, and have become or ceased to be their thread's newest. */
function addNewestFlags(rows: LedgerRows, ledger: Ledger): void {
  const account_id = ledger.account.accountId;
  function flag({ key, receivedAt }: Member, mailbox_id: number, is_newest: boolean): void {
    const email = ledger.emails.get(key);
    if (email) {
      const { stored, current } = email;
      const place = current && placeIn(current, mailbox_id);
      if (!place || needsRow(stored, current, place)) return;
    }
    rows.newestFlags.push({ account_id, mailbox_id, received_at: receivedAt, email_key: key, is_newest });
  }

  for (const { stored, current } of ledger.threads.values()) {
    if (stored === current) continue;
    const [was, is] = [newestByMailbox(stored ?? []), newestByMailbox(current ?? [])];
    for (const [id, member] of was) if (is.get(id)?.key !== member.key) flag(member, id, false);
    for (const [id, member] of is) if (was.get(id)?.key !== member.key) flag(member, id, true);
  }
}

function newestIn(members: Member[], mailboxId: number): Member | undefined {
  return members.findLast(({ mailboxIds }) => mailboxIds.includes(mailboxId));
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
