import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openFileStore } from '@postern/blobs';
import { MasterKey, migrate, openDatabase, periodicRunsSchema } from '@postern/platform';
import { startPostgres } from '@postern/testkit';
import { Trace, traceSchema } from '@postern/trace';
import { expect, test } from 'vitest';
import { newQueueId, Queue, queueSchema } from '../src/index.ts';

const log = { warn() {}, error() {} };
const entryOf = (text) => ({
  envelope: { queueId: newQueueId(), receivedAt: Date.now(), from: '', recipients: [], verdict: { dmarc: 'none' } },
  content: Buffer.from(text),
});

test('a message that kills every worker is parked, and its neighbours are delivered', async () => {
  await using postgres = await startPostgres();
  await using cleanUp = new AsyncDisposableStack();
  const folder = cleanUp.adopt(mkdtempSync(join(tmpdir(), 'postern-queue-')), (made) =>
    rmSync(made, { recursive: true }),
  );
  const database = cleanUp.adopt(openDatabase(postgres.url), (opened) => opened.end());
  await migrate(database, [queueSchema, traceSchema, periodicRunsSchema]);

  // The test hands out the jobs, since BullMQ takes five seconds to notice each death.
  let handle;
  const jobs = {
    checkConnected() {},
    add: async () => {},
    countWaiting: async () => 0,
    work(_, handler) {
      handle = handler;
      return { close: async () => {} };
    },
  };
  const [objects, masterKey] = [openFileStore(folder), new MasterKey(Buffer.from('key'))];
  const queue = new Queue({ database, objects, masterKey, jobs, log, trace: new Trace(database, log) });
  await Promise.all(['before', 'poison', 'after'].map((text) => queue.commit(entryOf(text))));

  const delivered = [];
  let deaths = 0;
  /** To the queue, a worker that has died is one that never returns. */
  async function runInNewWorker(id) {
    const died = Promise.withResolvers();
    const deliver = async (entries) => {
      const texts = entries.map(({ content }) => String(content));
      if (texts.includes('poison')) await new Promise(() => died.resolve(deaths++));
      delivered.push(...texts);
      return { events: [], postponed: [] };
    };
    const worker = queue.consume(deliver, () => []);
    await Promise.race([handle(id, deaths), died.promise]);
    await worker.close();
  }
  for (let round = 0; round < 10; round++) {
    for (const { id } of await database`select id from queue_batches where state <> 'parked'`) await runInNewWorker(id);
  }

  expect(delivered.toSorted((a, b) => a.localeCompare(b))).toEqual(['after', 'before']);
  expect(deaths).toBe(5);
  expect(await Array.fromAsync(queue.list())).toMatchObject([
    { state: 'parked', size: 'poison'.length, lastError: expect.stringContaining('workers died') },
  ]);
});
