import { connect } from 'node:net';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { freePort, startMinio, startPostgres, startValkey } from '../src/stores.ts';

async function listens(url) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

test.each([
  ['PostgreSQL', startPostgres],
  ['Valkey', startValkey],
  ['MinIO', startMinio],
])('%s comes back on its port after a stop and after a crash', async (_name, start) => {
  await using store = await start();
  for (const signal of [undefined, 'SIGKILL']) {
    await store.stop(signal);
    expect(await listens(store.url)).toBe(false);
    await store.start();
    expect(await listens(store.url)).toBe(true);
  }
});

test('no port is given out twice', async () => {
  const ports = await Promise.all(Array.from({ length: 300 }, freePort));
  expect(new Set(ports).size).toBe(300);
});
