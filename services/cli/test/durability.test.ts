import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  converse,
  freePort,
  isRunning,
  kill,
  mail,
  startMinio,
  startPostgres,
  startServer,
  startValkey,
  TestServer,
} from '@postern/testkit';
import { expect, test } from 'vitest';

function descendantsOf(pid) {
  const rows = execFileSync('ps', ['-eo', 'pid=,ppid='], { encoding: 'utf8' }).trim().split('\n');
  const pairs = rows.map((row) => row.trim().split(/\s+/).map(Number));
  const below = (parent) => pairs.filter(([, ppid]) => ppid === parent).flatMap(([child]) => [child, ...below(child)]);
  return below(pid);
}

/** Sends until the server goes away, and notes the subject of each message that got a 250. Only receipts can stop a double. */
function flood(server, users, acknowledged, round) {
  const senders = Array.from({ length: 16 }, async (_, sender) => {
    using conversation = await converse(server.smtp.port);
    for (let index = 0; index < 1000; index++) {
      const subject = `${round}.${sender}.${index}`;
      const reply = await conversation.send({
        to: users[index % users.length].address,
        raw: mail({ subject, messageId: null }),
      });
      if (reply.startsWith('250')) acknowledged.push(subject);
    }
  });
  return Promise.allSettled(senders);
}

async function expectEachOnce(server, users, acknowledged) {
  await server.drained();
  const delivered = (await Promise.all(users.map((user) => user.subjectsIn('inbox')))).flat();
  expect(new Set(acknowledged).difference(new Set(delivered))).toEqual(new Set());
  expect(delivered).toHaveLength(new Set(delivered).size);
  expect(await server.cli(['verify'])).toMatchObject({ code: 0 });
}

test.each(['embedded', 'Valkey'])(
  'on the %s queue, SIGKILL under load loses and doubles nothing',
  { timeout: 240_000 },
  async (kind) => {
    await using valkey = kind === 'Valkey' ? await startValkey() : null;
    await using server = await startServer({ env: valkey ? { POSTERN_REDIS_URL: valkey.url } : {} });
    const users = [await server.addUser(), await server.addUser(), await server.addUser()];
    const acknowledged = [];

    for (const [round, count] of (valkey ? [200] : [40, 400]).entries()) {
      const target = acknowledged.length + count;
      const victims = descendantsOf(server.pid);
      const sending = flood(server, users, acknowledged, round);
      await expect.poll(() => acknowledged.length, { interval: 5 }).toBeGreaterThan(target);
      for (const pid of [server.pid, ...victims, ...descendantsOf(server.pid)]) kill(pid);
      await Promise.all([sending, server.stop('SIGKILL'), valkey?.stop('SIGKILL')]);
      await valkey?.start();
      await server.start();
    }

    await expectEachOnce(server, users, acknowledged);
  },
);

test('the embedded database is started again when it dies; Ctrl-C under load drains, and leaves no process', async () => {
  await using server = await startServer();
  const users = [await server.addUser()];
  await users[0].jmap();
  for (const pid of descendantsOf(server.pid)) kill(pid);
  const first = { to: users[0].address, raw: mail({ subject: 'First' }) };
  await expect.poll(() => server.smtp.offer(first)).toMatch(/^250/);
  await expect.poll(() => users[0].subjectsIn('inbox')).toEqual(['First']);

  const acknowledged = ['First'];
  const sending = flood(server, users, acknowledged, 0);
  await expect.poll(() => acknowledged.length).toBeGreaterThan(100);
  const children = descendantsOf(server.pid);

  expect(await server.stop('SIGINT')).toBe(0);

  expect(children.length).toBeGreaterThan(0);
  expect(children.filter(isRunning)).toEqual([]);
  await sending;
  await server.start();
  await expectEachOnce(server, users, acknowledged);
  expect(await users[0].subjectsIn('inbox')).toHaveLength(acknowledged.length);
});

test('the bytes, their name and the record of acceptance are synced before the 250', async () => {
  await using server = await TestServer.create();
  const log = join(server.settings.dataDir, 'strace.log');
  const calls = 'trace=fsync,fdatasync,write,writev,sendto,sendmsg';
  await server.start({
    roles: ['inbound'],
    under: ['strace', '-Dfy', '--seccomp-bpf', '-s', '80', '-e', calls, '-o', log],
  });

  await server.smtp.send({ to: 'you@example.test', raw: mail() });
  await server.stop();

  // A call that another thread interrupts is logged in two halves, and counts where it returns.
  const begun = new Map();
  const finished = readFileSync(log, 'utf8')
    .split('\n')
    .flatMap((line) => {
      const [thread] = line.split(' ');
      if (line.includes('sync(') && line.endsWith('<unfinished ...>')) begun.set(thread, line);
      else return line.includes('sync resumed>') ? begun.get(thread) + line : line;
      return [];
    });
  const between = finished.slice(
    finished.findIndex((line) => line.includes('"354 ')),
    finished.findIndex((line) => line.includes('queued as')),
  );
  const synced = between.filter((line) => /sync\(.* = 0$/.test(line)).join('\n');
  expect(synced).toMatch(/spool\/\w+>.*\n(.*\n)*.*pg_wal\//);
  expect(synced).toMatch(/spool>.*\n(.*\n)*.*pg_wal\//);
});

test('while any store is down the answer is 451, and the retry arrives once', { timeout: 180_000 }, async () => {
  await using postgres = await startPostgres();
  await using valkey = await startValkey();
  await using minio = await startMinio();
  const oneEndpointDown = minio.url.replace('@', `@127.0.0.1:${await freePort()},`);
  await using server = await startServer({
    env: { POSTERN_DATABASE_URL: postgres.url, POSTERN_REDIS_URL: valkey.url, POSTERN_S3_URL: oneEndpointDown },
  });
  const readiness = async () => (await fetch(`${server.url}/readyz`)).status;

  for (const [subject, store] of Object.entries({ postgres, valkey, minio })) {
    const ann = await server.addUser();
    const envelope = { to: ann.address, raw: mail({ subject }) };
    await store.stop();
    await expect.poll(readiness).toBe(503);
    expect(await server.smtp.offer(envelope)).toMatch(/^451 4\./);
    expect((await fetch(`${server.url}/healthz`)).status).toBe(200);

    await store.start();
    await expect.poll(readiness).toBe(200);
    await expect.poll(() => server.smtp.offer(envelope)).toMatch(/^250/);
    await server.drained();
    expect(await ann.subjectsIn('inbox')).toEqual([subject]);
  }
});

test('verify names a message that has vanished, and one whose job was deleted, which a worker then delivers', async () => {
  await using valkey = await startValkey();
  await using server = await startServer({ env: { POSTERN_REDIS_URL: valkey.url }, roles: ['inbound'] });
  const ann = await server.addUser();
  const { database } = await server.stores();
  const vanished = await server.smtp.send({ to: ann.address, raw: mail() });
  expect(await server.cli(['verify'])).toMatchObject({ code: 0 });

  await database`delete from queue_batches`;
  const jobless = await server.smtp.send({ to: ann.address, raw: mail({ subject: 'Kept' }) });
  const ask = (...command) => execFileSync('valkey-cli', ['-u', valkey.url, ...command], { encoding: 'utf8' }).trim();
  await expect.poll(() => ask('llen', 'bull:delivery:wait')).toBe('2'); // The 250 does not wait for the job.
  ask('flushall');

  const { code, stdout } = await server.cli(['verify']);
  expect(code).toBe(1);
  expect(stdout).toMatch(new RegExp(`${vanished}.*not delivered, queued, bounced or parked`));
  expect(stdout).toContain(jobless);
  await server.stop();
  await server.start({ roles: ['delivery', 'api'] });
  await server.drained();
  expect(await ann.subjectsIn('inbox')).toEqual(['Kept']);
});

test('verify names a waiting message whose bytes are gone', async () => {
  await using server = await startServer({ roles: ['inbound'] });
  const queueId = await server.smtp.send({ to: (await server.addUser()).address, raw: mail() });
  const { objects } = await server.stores();
  for await (const { name } of objects.list('spool')) await objects.delete(name);

  const stdout = expect.stringMatching(new RegExp(`${queueId}.*bytes are missing`));
  expect(await server.cli(['verify'])).toMatchObject({ code: 1, stdout });
});
