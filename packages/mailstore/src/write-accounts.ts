/** The one transaction in which accounts are written: lock them, run the work, and save the difference. */
import { copyBlobs, DestroyedMeanwhile, type StagedBlob, storeSpares } from '@postern/blobs';
import { type Sql, transact } from '@postern/platform';
import { AccountsMoving, findMoving } from './follow-moves.ts';
import type { Ledger } from './ledger.ts';
import { lockLedgers } from './load-ledgers.ts';
import { repairCounts } from './recount.ts';
import { saveLedgers } from './save-ledgers.ts';
import type { Shards } from './shards.ts';

export interface AccountsWrite<T> {
  shard: number;
  accountIds: number[];
  /** Emails of the first account, which come loaded. */
  keys?: number[];
  /** An account that does not exist has no ledger. */
  work(sql: Sql, ledgers: Map<number, Ledger>): Promise<T>;
}

/** Bytes that were stored for an account before it moved. */
class ForeignBlobs extends Error {
  readonly blobs: StagedBlob[];

  constructor(blobs: StagedBlob[]) {
    super('Blobs were staged on another shard.');
    this.blobs = blobs;
  }
}

/** Throws `AccountsMoving` before the work is begun. */
export async function writeAccounts<T>(shards: Shards, write: AccountsWrite<T>): Promise<T> {
  const { shard, accountIds } = write;
  const shelf = shards.shelf(shard);
  try {
    return await transact(shelf.database, async (sql) => {
      const ledgers = await lockLedgers(sql, accountIds, write.keys);
      const barred = accountIds.filter((id) => ledgers.get(id)?.account.isFenced ?? shards.areSeveral);
      const moving = barred.length > 0 ? await findMoving(sql, barred) : undefined;
      if (moving?.size) throw new AccountsMoving(moving);

      const result = await write.work(sql, ledgers);
      for (const { takenBlobs } of ledgers.values()) checkStagedOn(shard, takenBlobs);
      await finish(sql, ledgers);
      return result;
    });
  } catch (error) {
    if (!(await stageAgain(shards, shard, error))) throw error;
    return writeAccounts(shards, write);
  }
}

/** Tells whether the failure was one of staging, and is now mended. */
async function stageAgain(shards: Shards, shard: number, error: unknown): Promise<boolean> {
  const shelf = shards.shelf(shard);
  if (error instanceof DestroyedMeanwhile) return storeSpares(shelf, error.blobs);
  if (!(error instanceof ForeignBlobs)) return false;
  for (const [origin = shard, blobs] of Map.groupBy(error.blobs, (blob) => blob.shard)) {
    const copies = await copyBlobs(shards.shelf(origin), shelf, blobs);
    for (const [index, blob] of blobs.entries()) Object.assign(blob, copies[index]);
  }
  return true;
}

/** An object belongs to one shard. Blobs from another end the transaction, which runs again once they are copied. */
export function checkStagedOn(shard: number, blobs: StagedBlob[]): void {
  const foreign = blobs.filter((blob) => (blob.shard ?? shard) !== shard);
  if (foreign.length > 0) throw new ForeignBlobs(foreign);
}

/** Saves the ledgers, and then counts afresh where counting by difference did not serve. */
async function finish(sql: Sql, ledgers: Map<number, Ledger>): Promise<void> {
  await saveLedgers(sql, [...ledgers.values()]);

  const miscounted = [...ledgers].flatMap(([id, { needsRecount }]) => (needsRecount ? id : []));
  if (miscounted.length > 0) {
    const fresh = [...(await lockLedgers(sql, miscounted)).values()];
    for (const ledger of fresh) await repairCounts(sql, ledger);
    await saveLedgers(sql, fresh);
  }
}
