import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { openS3Store } from '../src/s3-store.ts';

test('requests that wait for a socket do not take a busy endpoint for a dead one', async () => {
  const slowStart = sleep(2500);
  const asked = new Set();
  async function startEndpoint() {
    const server = createServer((request, response) => {
      asked.add(request.headers.host);
      void slowStart.then(() => response.end('bytes'));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return server;
  }
  await using first = await startEndpoint();
  await using second = await startEndpoint();
  const hosts = [first, second].map((server) => `127.0.0.1:${server.address().port}`);
  const store = openS3Store(`http://key:secret@${hosts.join(',')}/bucket`);

  const objects = await Promise.all(Array.from({ length: 60 }, (_, index) => store.get(`object${index}`)));
  store.close();

  expect(objects.map(String)).toEqual(Array.from({ length: 60 }, () => 'bytes'));
  expect(asked.size).toBe(1);
});
