import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openS3Store } from '../src/s3-store.ts';

/** Two endpoints that answer when the test says so, and a clock that moves when it says so. */
async function openStore() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const requests = [];
  let arrival = Promise.withResolvers();
  const servers = [0, 1].map(() =>
    createServer((request, response) => {
      requests.push({ host: request.headers.host, response });
      arrival.resolve();
    }),
  );
  await Promise.all(servers.map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));
  const hosts = servers.map((server) => `127.0.0.1:${server.address().port}`);
  const store = openS3Store(`http://key:secret@${hosts.join(',')}/bucket`);
  onTestFinished(() => {
    store.close();
    for (const server of servers) server.close().closeAllConnections();
  });

  async function request(index) {
    while (requests.length <= index) await (arrival = Promise.withResolvers()).promise;
    return requests[index];
  }
  return { store, requests, request };
}

test('requests that wait for a socket do not take a busy endpoint for a dead one', async () => {
  const { store, requests, request } = await openStore();
  const reading = Promise.all(Array.from({ length: 60 }, (_, index) => store.get(`object${index}`)));

  await request(49);
  await vi.advanceTimersByTimeAsync(2500);
  for (let index = 0; index < 60; index++) (await request(index)).response.end('bytes');

  expect((await reading).map(String)).toEqual(Array.from({ length: 60 }, () => 'bytes'));
  expect(new Set(requests.map(({ host }) => host)).size).toBe(1);
});

test.each([0, 1])('beside a slow endpoint the next is asked, and an answer from number %i serves', async (index) => {
  const { store, requests, request } = await openStore();
  const reading = store.get('object');

  await request(0);
  await vi.advanceTimersByTimeAsync(5000);
  await request(1);
  requests[index].response.end('bytes');

  expect(String(await reading)).toBe('bytes');
  expect(requests[1].host).not.toBe(requests[0].host);
});
