import { describeError, PosternError, withinDeadline } from '@postern/platform';
import type { Redis } from 'ioredis';

/** Sentinels are asked until one answers. */
const CONNECT_MS = 10_000;

/** Connects, and refuses a server that is set up to forget jobs. */
export async function checkRedis(redis: Redis): Promise<void> {
  let cause: unknown;
  redis.on('error', (error) => (cause = error));
  try {
    await withinDeadline('job queue', CONNECT_MS, redis.connect());
    const info = await redis.info();
    const valueOf = (name: string) => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];
    if (valueOf('aof_enabled') !== '1') throw unsafe('keeps no append-only file. Start it with `--appendonly yes`');
    if (valueOf('maxmemory_policy') !== 'noeviction')
      throw unsafe('may evict keys. Start it with `--maxmemory-policy noeviction`');
  } catch (error) {
    redis.disconnect();
    if (error instanceof PosternError) throw error;
    const reason = describeError(cause ?? error);
    throw new PosternError(
      'badSetting',
      `The server at POSTERN_REDIS_URL cannot be used (${reason}). Start it, or correct the URL.`,
    );
  }
}

function unsafe(fault: string): PosternError {
  return new PosternError('unsafeStore', `The server at POSTERN_REDIS_URL ${fault}.`);
}
