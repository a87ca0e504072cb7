/** Submitted mail through a killed server, a stalled worker and a lost Valkey; and the operator's hand on inbound mail. */
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { createResolver } from '@postern/dns';
import { findEntry, QueueDesk } from '@postern/outbox';
import { Metrics } from '@postern/platform';
import { verifyStores, openQueue } from '@postern/stores';
import { converse, FarWorld, mail, PUBLIC, startServer, startValkey } from '@postern/testkit';
import * as fc from 'fast-check';
import { createTransport } from 'nodemailer';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startOutbound } from '../src/index.ts';

const ROLES = ['inbound', 'submission', 'outbound'];
let valkey;
let server;
let far;
let ann;

beforeAll(async () => {
  valkey = await startValkey();
  server = await startServer({ env: { ...PUBLIC, POSTERN_REDIS_URL: valkey.url }, roles: ROLES });
  far = new FarWorld(server);
  ann = await server.addUser();
});
afterAll(async () => {
  for (const part of [far, server, valkey]) await part?.[Symbol.asyncDispose]();
});

async function submit(to: string, subject = 'Hello') {
  const content = Buffer.from(mail({ from: ann.address, subject }));
  return (await server.stores()).outbox.submit(ann.account, {
    sender: ann.address,
    recipients: [{ address: to }],
    content,
  });
}

const stateOf = async (queueId) =>
  (await findEntry((await server.stores()).outbox.parts, queueId))?.recipients[0]?.state;
const subjectsAt = (mx) => mx.messages.map(({ raw }) => /^Subject: (.*)\r/m.exec(raw.toString())?.[1]);

/** Stands in for the ten seconds after which a silent worker's claims and leases run out. */
async function endLeases() {
  const { database } = await server.stores();
  await database`update outbox_recipients set due_at = 0 where state = 'sending'`;
  await database`update outbound_hosts set leased_until = 0`;
  await database`select pg_notify('outbox', '')`;
}

test('a public server offers no login without TLS, also to loopback', async () => {
  using talk = await converse(server.settings.submissionPort);
  expect(await talk.say('EHLO client.test')).not.toContain('AUTH');
  expect(await talk.say(`AUTH PLAIN ${btoa(`\0${ann.address}\0${ann.password}`)}`)).toMatch(/^538 /);
});

test('the operator holds, releases, bounces and removes inbound mail, and verify accounts for it', async () => {
  const stores = await server.stores();
  const desk = new QueueDesk(stores.outbox);
  const queue = await openQueue(stores);
  const { mx, domain } = await far.domain();
  const accept = async (queueId, isReturnPathAuthenticated) => {
    const recipients = [{ address: ann.address, accountId: ann.account.id, shard: 0 }];
    const verdict = { dmarc: 'none', isQuarantined: false, isReturnPathAuthenticated };
    const envelope = {
      queueId,
      receivedAt: Date.now(),
      from: `pat@${domain}`,
      recipients,
      client: '',
      messageId: undefined,
      verdict,
    };
    await queue.commit({ envelope, content: Buffer.from(mail({ subject: queueId })) });
  };
  const states = async () =>
    (await desk.list({ direction: 'inbound' }, 10)).messages.map(({ queueId, state }) => `${queueId} ${state}`);
  await Promise.all([accept('A', true), accept('B', true), accept('C', false)]);

  await desk.act('hold', { ids: ['a'] });
  expect(await states()).toEqual(['A held', 'B deferred', 'C deferred']);
  expect(await desk.act('bounce', { ids: ['B', 'C'] })).toMatchObject({ queueIds: ['B'], unbounceable: 1 });
  await desk.act('remove', { sender: domain, state: 'deferred' });
  await desk.act('release', { direction: 'inbound' });

  expect(await states()).toEqual(['A deferred']);
  await expect.poll(() => mx.messages).toMatchObject([{ from: '', to: [`pat@${domain}`] }]);
  expect(mx.messages[0].raw.toString()).toContain('Subject: B\r\n');
  expect((await verifyStores(stores, queue).finally(() => queue.close())).faults).toEqual([]);
});

test('messages that were stored together and cannot be read are removed together', async () => {
  const { database, outbox, masterKey } = await server.stores();
  const envelopes = ['X', 'Y'].map((queueId) => ({ queueId, receivedAt: 1, from: '', recipients: [], verdict: {} }));
  await database`
    insert into queue_batches (id, state, attempts, due_at, key, sizes, envelopes)
    values ('lost', 'parked', 1, now(), ${masterKey.wrap(Buffer.alloc(32))}, '{1,1}', ${JSON.stringify(envelopes)}::text::json)`;
  const desk = new QueueDesk(outbox);
  await expect(desk.act('remove', { ids: ['X'] })).rejects.toThrow('Name them all: X Y');
  expect(await desk.act('remove', { ids: ['X', 'Y'] })).toMatchObject({ messages: 2 });
});

test('inbound mail whose sender was told to try again is not committed after all', async () => {
  const stores = await server.stores();
  const queue = await openQueue(stores);
  const recipients = [{ address: ann.address, accountId: ann.account.id, shard: 0 }];
  const envelope = { queueId: 'LATE', receivedAt: Date.now(), from: '', recipients, verdict: { dmarc: 'none' } };

  const commit = () => queue.commit({ envelope, content: Buffer.from(mail()) }).catch(String);

  // The store takes 30 s over the first, while a second waits behind it.
  let second;
  const put = vi.spyOn(stores.objects, 'put').mockImplementationOnce(async () => {
    second = commit();
    vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 30_000);
  });
  const [outcomes, puts] = [[await commit(), await second], put.mock.calls.length];
  vi.restoreAllMocks();
  expect(outcomes).toEqual(Array(2).fill(expect.stringContaining('already told to try again')));
  expect(puts).toBe(1);

  expect(await Array.fromAsync(queue.list(), ({ queueId }) => queueId).finally(() => queue.close())).not.toContain(
    'LATE',
  );
});

test('a worker that stalls before the end of a message does not finish it after another has sent it', async () => {
  const { mx, domain } = await far.domain();
  const resumed = Promise.withResolvers<undefined>();
  mx.script = (command) => (command === 'DATA' && mx.connections === 1 ? resumed.promise : undefined);
  const queueId = await submit(`x@${domain}`);
  await expect.poll(() => mx.commands).toContain('DATA');

  process.kill(server.pid, 'SIGSTOP');
  const stores = await server.stores();
  const dns = createResolver({ servers: [server.dns.address] });
  const other = await startOutbound({ ...stores, dns, metrics: new Metrics(), openQueue: () => openQueue(stores) });
  try {
    await expect.poll(() => stateOf(queueId)).toBe('sent');
  } finally {
    resumed.resolve(undefined);
    process.kill(server.pid, 'SIGCONT');
    await other.close();
  }

  await expect.poll(() => mx.open).toBe(0);
  expect(mx.messages).toHaveLength(1);
});

test('while Valkey is down, and after it comes back empty, deferred and local mail both go out', async () => {
  const { mx, domain } = await far.domain();
  mx.script = (command) => (command.startsWith('RCPT') ? '450 4.2.0 Greylisted' : undefined);
  const deferred = [await submit(`x@${domain}`), await submit(`y@${domain}`)];
  await expect.poll(() => Promise.all(deferred.map(stateOf))).toEqual(['deferred', 'deferred']);
  mx.script = () => undefined;
  const { database, outbox } = await server.stores();
  const fallDue = async (queueId) => {
    await database`update outbox_recipients set due_at = 0 where queue_id = ${queueId}`;
    await database`select pg_notify('outbox', '')`;
    await expect.poll(() => stateOf(queueId)).toBe('sent');
  };

  await valkey.stop('SIGKILL');
  await fallDue(deferred[0]);
  const local = await submit(ann.address);
  await expect.poll(() => stateOf(local)).toBe('deferred');
  await valkey.start();
  execFileSync('valkey-cli', ['-u', valkey.url, 'flushall']);
  await fallDue(deferred[1]);

  const retried = async () => (await new QueueDesk(outbox).act('retry', { ids: [local] })) && stateOf(local);
  await expect.poll(retried).toBe('delivered');
  expect(mx.messages).toHaveLength(2);
});

test('SIGKILL at random points, under a load of submissions, loses nothing that was answered with 250', async () => {
  const { mx, domain } = await far.domain();
  const seed = Number(process.env.KILL_SEED ?? 1);
  const moments = fc.record({ replies: fc.integer({ min: 5, max: 60 }), laterMs: fc.nat(10) });
  const accepted = new Map<string, string>();
  let serial = 0;

  for (const { replies, laterMs } of await fc.sample(moments, { seed, numRuns: Number(process.env.KILLS ?? 3) })) {
    const goal = accepted.size + replies;
    const reached = Promise.withResolvers<void>();
    const keepSubmitting = async () => {
      const transport = createTransport({
        port: server.settings.submissionsPort,
        host: '127.0.0.1',
        secure: true,
        tls: { rejectUnauthorized: false },
        auth: { user: ann.address, pass: ann.password },
        pool: true,
        maxConnections: 1,
        maxRequeues: 0,
      });
      for (;;) {
        const subject = `Letter ${serial++}`;
        const sent = await transport.sendMail({ from: ann.address, to: `x@${domain}`, subject }).catch(() => undefined);
        if (!sent) return transport.close();
        accepted.set(subject, /queued as (\w+)/.exec(sent.response)[1]);
        if (accepted.size >= goal) reached.resolve();
      }
    };
    const clients = Promise.all(Array.from({ length: 4 }, keepSubmitting));
    await Promise.race([reached.promise, clients]);
    await sleep(laterMs);
    await server.stop('SIGKILL');
    await clients;
    expect(accepted.size).toBeGreaterThanOrEqual(goal);
    await server.start({ roles: ['submission', 'outbound'] });
    await endLeases();
  }

  await expect.poll(async () => new Set(await Promise.all(accepted.values().map(stateOf)))).toEqual(new Set(['sent']));
  expect(subjectsAt(mx)).toEqual(expect.arrayContaining([...accepted.keys()]));
  const { database } = await server.stores();
  const copies = await database`select prefix from emails where account_id = ${ann.account.id}`;
  expect(copies.map(({ prefix }) => /(\w+)\r/.exec(prefix)?.[1])).toEqual(
    expect.arrayContaining([...accepted.values()]),
  );
  expect(await server.cli(['verify'])).toMatchObject({ code: 0 });
}, 180_000);
