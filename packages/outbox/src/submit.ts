/** Authored mail that gets its Sent copy from us. Many accounts' messages share one blob write and one transaction. */
import type { Account } from '@postern/directory';
import { AccountsMoving, type AccountWriter } from '@postern/mailstore';
import { groupCommitBy, isOutage, StoreUnavailable, withinDeadline } from '@postern/platform';
import { insertMessages } from './enqueue.ts';
import { type OutboxParts, SendRefusal } from './model.ts';
import { type CheckedMessage, storeMessages } from './prepare.ts';
import { admit, loadSenders, saveCounts } from './senders.ts';

const COMMIT_DEADLINE_MS = 30_000;

interface Waiting {
  account: Account;
  message: CheckedMessage;
  /** When the client is told to try again. To queue the message after that would send it twice. */
  deadline: number;
  failure?: Error | undefined;
}

/** The function that takes responsibility for a message. If it rejects, the client must not be told 250. */
export function submitter(parts: OutboxParts): (account: Account, message: CheckedMessage) => Promise<void> {
  const commit = groupCommitBy<Waiting>(
    ({ account }) => account.shard,
    (group, shard) =>
      withinDeadline(
        'outbox',
        COMMIT_DEADLINE_MS,
        parts.mailstore.shards.on(shard, () => commitOrSplit(parts, shard, group)),
      ),
    { maxItems: 256, maxWeight: 4 << 20, weigh: ({ message }) => message.own.raw.length },
  );
  return (account, message) =>
    parts.mailstore.outlastMove(account, async () => {
      const waiting: Waiting = { account, message, deadline: Date.now() + COMMIT_DEADLINE_MS };
      await withinDeadline('outbox', COMMIT_DEADLINE_MS, commit(waiting));
      if (waiting.failure) throw waiting.failure;
    });
}

/** A message that fails by itself must not fail its neighbours. */
async function commitOrSplit(parts: OutboxParts, shard: number, group: Waiting[]): Promise<void> {
  try {
    await commitGroup(parts, shard, group);
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (error instanceof AccountsMoving) {
      const staying = group.filter(({ account }) => !error.places.has(account.id));
      for (const waiting of group) waiting.failure = error;
      if (staying.length > 0) await commitOrSplit(parts, shard, staying);
    } else if (isOutage(error) || group.length === 1) for (const waiting of group) waiting.failure = error;
    else for (const waiting of group) await commitOrSplit(parts, shard, [waiting]);
  }
}

/** The bytes are synced first. The Sent copies, their history, the outbox rows and the trace then commit together. */
async function commitGroup(parts: OutboxParts, shard: number, group: Waiting[]): Promise<void> {
  const prepared = await storeMessages(
    parts,
    shard,
    group.map(({ message }) => message),
  );
  const accountIds = [...new Set(group.map(({ account }) => account.id))];
  const copies = prepared.map(({ owner, own }) => ({ accountId: owner.id, email: own }));

  await parts.mailstore.writeMany(
    shard,
    accountIds,
    async (sql, writers) => {
      const senders = await loadSenders(sql, parts.settings, accountIds);
      const admitted = [];
      for (const [index, waiting] of group.entries()) {
        if (Date.now() >= waiting.deadline) {
          waiting.failure = new StoreUnavailable('outbox', `no answer in ${COMMIT_DEADLINE_MS / 1000} s`);
          continue;
        }
        const message = prepared[index];
        const writer = writers.get(waiting.account.id);
        const sender = senders.get(waiting.account.id);
        waiting.failure = undefined;
        try {
          if (!message || !writer || !sender) throw new SendRefusal('forbiddenToSend', 'The account has been removed.');
          checkRoom(writer, waiting.account);
          admitted.push(admit(sender, message));
          await writer.fileSentCopy(message.own, message.queueId);
        } catch (error) {
          if (!(error instanceof SendRefusal)) throw error;
          waiting.failure = error;
        }
      }
      const existing = senders.values().filter(({ accountId }) => writers.has(accountId));
      await Promise.all([insertMessages(parts, sql, shard, admitted), saveCounts(sql, existing)]);
    },
    copies,
  );
}

function checkRoom(writer: AccountWriter, { quotaBytes }: Account): void {
  if (writer.state.usedBytes < quotaBytes) return;
  throw new SendRefusal('overQuota', 'The account is full, so it cannot keep a Sent copy. Delete some mail first.');
}
