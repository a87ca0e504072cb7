/** Moves an account to another shard while its mail arrives and its clients work. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Account } from '@postern/directory';
import { AccountMove } from '@postern/mailstore';
import { countClaimed, relayTrace, wakeAllWorkers } from '@postern/outbox';
import { describeError, exclusively, PosternError, withoutWriters } from '@postern/platform';
import type { Stores } from './open-stores.ts';
import { checkShard } from './shard-list.ts';

/** Blobs are copied again before the fence until so few are new, or so many times. */
const CATCH_UP = { blobs: 200, rounds: 5 };
const CLAIMS_POLL_MS = 100;
/** Lets reads that began on the old shard end there, so that few have to be repeated. */
const GRACE_MS = 2000;

/** What has just been done. */
export type MoveStep =
  | 'recorded'
  | 'blobsCopied'
  | 'announced'
  | 'fenced'
  | 'rowsCopied'
  | 'departed'
  | 'switched'
  | 'swept';

export interface MoveOptions {
  onStep?: (step: MoveStep) => void;
  onBlobs?: (done: number, total: number) => void;
}

interface Recorded {
  id: number;
  fromShard: number;
  toShard: number;
}

/**
 * An unfinished move to the same shard is resumed. One to any other is undone first, or finished if it is too late for
 * that. Tells whether there was anything to do.
 */
export async function moveAccount(
  stores: Stores,
  { id, address }: Account,
  to: number,
  options: MoveOptions = {},
): Promise<boolean> {
  const { database, directory, mailstore } = stores;
  checkShard(mailstore, to);
  let hadWork = false;
  const didRun = await exclusively(database, lockName(id), async () => {
    const [unfinished] = await database<Recorded[]>`select * from moves where id = ${id}`;
    if (unfinished && unfinished.toShard !== to) await undoOrFinish(stores, moveOf(stores, unfinished));

    const from = unfinished?.toShard === to ? unfinished.fromShard : (await directory.accounts.get(address)).shard;
    hadWork = unfinished !== undefined || from !== to;
    if (from === to) return;
    const move = moveOf(stores, { id, fromShard: from, toShard: to });
    try {
      for await (const step of moveSteps(stores, move, options)) options.onStep?.(step);
    } catch (error) {
      await move.reopen().catch(() => {});
      const cure = `Run the command again to go on, or move ${address} to shard ${from} to give up.`;
      throw new PosternError('moveUnfinished', `The move stopped: ${describeError(error)}\n${cure}`, { cause: error });
    }
  });
  if (!didRun) throw new PosternError('inProgress', `${address} is being moved by another process.`);
  return hadWork;
}

/** The process may die at any point. The same steps then go on from wherever the two shards say that it was. */
export async function* moveSteps(
  stores: Stores,
  move: AccountMove,
  options: MoveOptions = {},
): AsyncGenerator<MoveStep> {
  const { accountId, from, to } = move;
  await stores.database`insert into moves values (${accountId}, ${from.shard}, ${to.shard}) on conflict do nothing`;
  yield 'recorded';
  if (!(await move.hasArrived())) {
    for (let round = 0; round < CATCH_UP.rounds; round++) {
      const copied = await move.copyBlobs(options.onBlobs);
      if (copied <= CATCH_UP.blobs) break;
    }
    yield 'blobsCopied';

    // Mail that a worker is sending must be settled here, or the other shard would send it again.
    await move.announce();
    yield 'announced';
    await withoutWriters([from.database], ['outbox_recipients'], async () => {}); // Outlasts claims that are being made.
    while ((await countClaimed(from.database, accountId)) > 0) await sleep(CLAIMS_POLL_MS);

    await move.fence();
    yield 'fenced';
    await Promise.all([move.copyBlobs(), relayTrace(stores)]);
    await move.copyRows();
    yield 'rowsCopied';
  }
  yield* lastSteps(stores, move);
}

/**
 * Looks after moves whose mover has died, so that no account stays fenced: one that had passed the point of no return
 * is finished, and any other account goes on where it was until its move is resumed.
 */
export async function settleAbandonedMoves(stores: Stores): Promise<void> {
  const down = stores.mailstore.shards.down();
  for (const recorded of await stores.database<Recorded[]>`select * from moves`) {
    if (down.includes(recorded.fromShard) || down.includes(recorded.toShard)) continue;
    const move = moveOf(stores, recorded);
    await exclusively(stores.database, lockName(recorded.id), async () => {
      // The list was read before the lock.
      const same =
        await stores.database`select from moves where id = ${recorded.id} and to_shard = ${recorded.toShard}`;
      if (same.length > 0 && !(await move.reopen()) && (await move.hasArrived()))
        await Array.fromAsync(lastSteps(stores, move));
    });
  }
}

async function undoOrFinish(stores: Stores, move: AccountMove): Promise<void> {
  if (await move.reopen()) return forget(stores, move);
  if (!(await move.hasArrived()))
    throw new PosternError('inProgress', 'The rows are still being copied. Try again shortly.');
  await Array.fromAsync(lastSteps(stores, move));
}

async function* lastSteps(stores: Stores, move: AccountMove): AsyncGenerator<MoveStep> {
  const { accountId, from, to } = move;
  await move.depart();
  yield 'departed';
  await stores.directory.accounts.recordShard(accountId, { from: from.shard, to: to.shard });
  await wakeAllWorkers(to.database);
  yield 'switched';
  await sleep(GRACE_MS);
  await move.sweepUp();
  yield 'swept';
  await forget(stores, move);
}

async function forget({ database }: Stores, move: AccountMove): Promise<void> {
  await move.dropCopies();
  await database`delete from moves where id = ${move.accountId} and to_shard = ${move.to.shard}`;
}

function moveOf({ mailstore }: Stores, { id, fromShard, toShard }: Recorded): AccountMove {
  return new AccountMove(id, mailstore.shelf(fromShard), mailstore.shelf(toShard));
}

function lockName(accountId: number): string {
  return `move ${accountId}`;
}
