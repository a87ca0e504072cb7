/** The main thread's side of a worker thread; thread.ts is the other. */
import { once } from 'node:events';
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads';
import { type MetricsSnapshot, PosternError, type Settings } from '@postern/platform';
import type { RoleName } from './roles.ts';
import type { RoleGroup } from './start-roles.ts';

export interface ThreadPlan {
  settings: Settings;
  databaseUrl: string;
  roles: RoleName[];
}

export interface Request {
  ask: 'start' | keyof RoleGroup;
  replyTo: MessagePort;
}

export interface Reply {
  snapshot?: MetricsSnapshot | void;
  failure?: { code: string; message: string };
}

/** Garbage is collected early enough that the whole server stays small. */
const resourceLimits = { maxYoungGenerationSizeMb: 48 };

/** `onCrash` is called if the thread dies of an uncaught error. */
export async function startThread(plan: ThreadPlan, onCrash: (error: unknown) => void): Promise<RoleGroup> {
  const worker = new Worker(new URL('./thread.ts', import.meta.url), { workerData: plan, resourceLimits });
  const gone = new AbortController();
  worker.once('error', onCrash).once('exit', () => gone.abort());

  async function request(ask: Request['ask']): Promise<Reply> {
    const { port1, port2: replyTo } = new MessageChannel();
    worker.postMessage({ ask, replyTo } satisfies Request, [replyTo]);
    const [reply] = (await once(port1, 'message', gone).finally(() => port1.close())) as [Reply];
    if (reply.failure) throw new PosternError(reply.failure.code, reply.failure.message);
    return reply;
  }

  await request('start').catch(async (error: unknown) => {
    await worker.terminate();
    throw error;
  });
  return {
    async check() {
      await request('check');
    },
    snapshot: async () => (await request('snapshot')).snapshot ?? [],
    async close() {
      if (!gone.signal.aborted) await request('close').finally(() => worker.terminate());
    },
  };
}
