/** Everything that is forgotten with time, and the space that it leaves. One node at a time runs it. */
import { type CollectOptions, type Collection, collectObjects, OBJECTS_HOLD } from '@postern/blobs';
import { emptyBins, expireHistory, expireReceipts } from '@postern/mailstore';
import { DAY_MS, errorCode, exclusively, isHeld, repeat, type Running, together } from '@postern/platform';
import { listQueuedBefore } from '@postern/queue';
import { checkInstallation } from './installation.ts';
import { settleAbandonedMoves } from './move-account.ts';
import type { Stores } from './open-stores.ts';

const KEPT_MS = 30 * DAY_MS;
const HOUR_MS = 3_600_000;
const MOVES_MS = 10_000;

export interface Garbage extends Collection {
  /** From Trash and Junk. */
  emailsExpired: number;
}

/** Collects once a day. A run that fails or is cut short is tried again within the hour, by whichever node is first. */
export function startHousekeeping(stores: Stores): Running {
  const { database, log } = stores;
  const collecting = repeat(log, 'housekeeping', HOUR_MS, async (signal) => {
    const due = await database`select from installation where collected_at < now() - interval '23 hours 30 minutes'`;
    if (due.length === 0) return;
    const garbage = await collectGarbage(stores, { now: Date.now(), writtenBefore: Date.now() - HOUR_MS, signal });
    if (garbage) log.info(garbage, 'collected garbage');
  });
  if (!stores.mailstore.shards.areSeveral) return collecting;
  return together([collecting, repeat(log, 'settling moves', MOVES_MS, () => settleAbandonedMoves(stores))]);
}

/** Returns nothing if another node is at it. */
export async function collectGarbage(stores: Stores, options: CollectOptions): Promise<Garbage | undefined> {
  const { database, mailstore } = stores;
  const garbage: Garbage = {
    emailsExpired: 0,
    objectsDeleted: 0,
    objectsCompacted: 0,
    objectsMadeCold: 0,
    bytesFreed: 0,
    wasHeld: false,
  };
  const didRun = await exclusively(database, 'collect garbage', async () => {
    // Every object of another installation's store would look unused.
    await checkInstallation(stores);
    await expireRows(stores, options, garbage);
    const collected = await mailstore.shards.onEach((shelf) => collectObjects(shelf, options, garbage));
    const isWhole = collected.length === mailstore.shards.count && !options.signal?.aborted && !garbage.wasHeld;
    if (isWhole) await database`update installation set collected_at = now()`;
  });
  return didRun ? garbage : undefined;
}

async function expireRows(stores: Stores, { now, signal }: CollectOptions, garbage: Garbage): Promise<void> {
  const { database, directory, mailstore, trace } = stores;
  const before = now - KEPT_MS;
  await mailstore.uploads.expire(now);
  await directory.audit.expire(now);

  // `postern verify` looks for a receipt for each acceptance in the trace. So the trace goes first, receipts follow
  // a day behind, and they stay while a check that may have read the old trace is running.
  await trace.expire(before);
  const keepsReceipts = await isHeld(database, OBJECTS_HOLD);
  const stillQueued = await listQueuedBefore(database, before);

  for (const account of await directory.accounts.list()) {
    if (signal?.aborted) return;
    if (mailstore.shards.down().includes(account.shard)) continue;
    try {
      // A suspended user cannot rescue anything, and the mail may be wanted as it was left.
      if (!account.isSuspended) garbage.emailsExpired += await emptyBins(mailstore, account, before);
      await expireHistory(mailstore.reader(account), before);
      if (!keepsReceipts) await expireReceipts(mailstore.reader(account), before - DAY_MS, stillQueued);
    } catch (error) {
      if (errorCode(error) !== 'noSuchAccount') throw error;
    }
  }
}
