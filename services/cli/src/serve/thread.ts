/** The entry point of a worker thread. It has its own connections, and answers the main thread's requests. */
import { parentPort, workerData } from 'node:worker_threads';
import { inspect } from 'node:util';
import { PosternError } from '@postern/platform';
import { openStores } from '@postern/stores';
import { startRoles } from './start-roles.ts';
import type { Reply, Request, ThreadPlan } from './start-thread.ts';

const { settings, databaseUrl, roles } = workerData as ThreadPlan;
const opening = openStores(settings, databaseUrl);
const starting = opening.then((stores) => startRoles(stores, roles));
starting.catch(() => {}); // The answer to "start" reports it.

async function answer(ask: Request['ask']): Promise<Reply> {
  try {
    const group = await starting;
    const snapshot = ask === 'start' ? undefined : await group[ask]();
    if (ask === 'close') await (await opening).close();
    return { snapshot };
  } catch (error) {
    return {
      failure:
        error instanceof PosternError
          ? { code: error.code, message: error.message }
          : { code: 'internal', message: inspect(error) },
    };
  }
}

parentPort?.on('message', ({ ask, replyTo }: Request) => void answer(ask).then((reply) => replyTo.postMessage(reply)));
