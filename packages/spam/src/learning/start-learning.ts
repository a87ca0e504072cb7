import { finishJunkMove, JUNK_MOVES_CHANNEL, listJunkMoves, type Mailstore } from '@postern/mailstore';
import { type Database, groupCommit, isOutage, type Log, repeat, type Running, transact } from '@postern/platform';
import type { StoredModel } from '../classifier/stored-model.ts';
import { learnFromMove } from './learn-from-move.ts';

/** For moves whose notification was missed, or came while another worker was finishing. */
const SWEEP_MS = 30_000;
const PAGE = 50;

/** Learns from moves to and from Junk until closed. Any number may run; one at a time works on a shard. */
export async function startLearning(mailstore: Mailstore, model: StoredModel, log: Log): Promise<Running> {
  let isClosing = false;

  async function learnPage(shard: number, database: Database): Promise<boolean> {
    return transact(database, async (sql) => {
      const [lock] = await sql<
        { isOurs: boolean }[]
      >`select pg_try_advisory_xact_lock(hashtext(${JUNK_MOVES_CHANNEL})) as is_ours`;
      const moves = lock?.isOurs ? await listJunkMoves(sql, PAGE) : [];
      for (const move of moves) {
        if (isClosing) return false;
        await learnFromMove(mailstore, model, shard, move).catch(async (err: unknown) => {
          if (isOutage(err)) throw err;
          log.error({ err, ...move }, 'nothing learnt from a move');
          await finishJunkMove(database, move);
        });
      }
      return moves.length > 0;
    });
  }

  const learnAll = groupCommit<void>(
    async () => {
      await mailstore.shards.onEach(async ({ shard, database }) => {
        for (let hasMore = !isClosing; hasMore;) hasMore = await learnPage(shard, database);
      });
    },
    { maxItems: Infinity },
  );
  const wake = () => void learnAll().catch((err: unknown) => log.warn({ err }, 'learning failed'));
  await mailstore.shards.listen(JUNK_MOVES_CHANNEL, wake, wake);
  const sweeping = repeat(log, 'learning', SWEEP_MS, () => learnAll());
  return {
    async close() {
      isClosing = true;
      await Promise.all([sweeping.close(), learnAll()]).catch(() => {});
    },
  };
}
