/** The entry point of an index thread. It has no connections, and loads little, so that it starts quickly. */
import { parentPort, workerData } from 'node:worker_threads';
import type { Reply, Request } from './index-thread.ts';
import { OpenFiles } from './open-files.ts';

const files = new OpenFiles(workerData as string);

function answer({ id, name, args }: Request): Reply {
  try {
    return { id, result: Reflect.apply(files[name], files, args) };
  } catch (error) {
    const isLost = error instanceof Error && 'code' in error && error.code === 'indexLost';
    return { id, failure: { isLost, message: error instanceof Error ? error.message : String(error) } };
  }
}

/** Hits are handed over, not copied. */
function buffersOf({ result }: Reply): ArrayBuffer[] {
  const values: unknown[] = typeof result === 'object' && result !== null ? Object.values(result) : [];
  return values.flatMap((value) =>
    value instanceof Float64Array && value.buffer instanceof ArrayBuffer ? value.buffer : [],
  );
}

parentPort?.on('message', (request: Request) => {
  const reply = answer(request);
  parentPort?.postMessage(reply, buffersOf(reply));
});
