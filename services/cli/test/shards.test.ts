/** Three shards: the main database and shard 1 share a PostgreSQL, and shard 2 has its own, so that it can go down. */
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { backUp, openBackup, restore } from '@postern/backup';
import { AccountMove, accountTables } from '@postern/mailstore';
import { parseMessage } from '@postern/mime';
import { findEntry, QueueDesk } from '@postern/outbox';
import { masterKeyPath, openDatabase, readSettings, repeatOnce } from '@postern/platform';
import * as operate from '@postern/stores';
import { FarWorld, ImapConversation, kill, mail, onceAnswered, startPostgres, startServer } from '@postern/testkit';
import { afterAll, describe, expect, test } from 'vitest';

const cleanUp = new AsyncDisposableStack();
afterAll(() => cleanUp.disposeAsync());
const [first, second] = (await Promise.all([startPostgres(), startPostgres()])).map((each) => cleanUp.use(each));
const admin = cleanUp.adopt(openDatabase(first.url), (opened) => opened.end());

async function newDatabase() {
  const name = `d${randomBytes(4).toString('hex')}`;
  await admin.unsafe(`create database ${name}`);
  return first.url.replace(/postgres$/, name);
}

const urls = [await newDatabase(), second.url];
const env = {
  POSTERN_DATABASE_URL: first.url,
  POSTERN_SHARD_URLS: urls.join(' '),
  POSTERN_ALLOW_PRIVATE_TARGETS: 'true',
};
// Without housekeeping, so that a move that is cut short stays as it is.
const roles = ['inbound', 'delivery', 'outbound', 'indexer', 'api', 'imap'];
const server = cleanUp.use(await startServer({ env, roles }));
const far = cleanUp.use(new FarWorld(server));
const stores = await server.stores();
const { mailstore, directory, outbox, trace } = stores;
const queue = cleanUp.adopt(await operate.openQueue(stores), (opened) => opened.close());
const desk = new QueueDesk(outbox);

const userOn = (shard) => server.addUser(undefined, { shard });
const faults = async () => (await operate.verifyStores(stores, queue)).faults;
const stateOf = async (queueId) => (await findEntry(outbox.parts, queueId))?.recipients[0].state;
const metricsOf = async ({ url }) => (await fetch(`${url}/metrics`)).text();
const searchIn = async (user, text) => (await onceAnswered(() => user.call('Email/query', { filter: { text } }))).ids;
const shardOf = async ({ address }) => (await directory.accounts.get(address)).shard;
const openNode = (changes = {}) => {
  const settings = readSettings({ ...server.env, POSTERN_LOG_LEVEL: 'error', ...changes });
  return operate.openStores(settings, settings.databaseUrl);
};
const attached = (subject) =>
  mail({
    subject,
    headers: { 'Content-Type': 'multipart/mixed; boundary=b' },
    body: `--b\n\nSee the file.\n--b\nContent-Type: image/png\nContent-Transfer-Encoding: base64\n\n${randomBytes(171_000).toString('base64').replace(/.{76}/g, '$&\n')}--b--`,
  });

/** In local mode, mail for other domains is held until it is released. */
function submit(user, to, subject = 'Hello') {
  const content = Buffer.from(mail({ from: user.address, subject }));
  return outbox.submit(user.account, { sender: user.address, recipients: [{ address: to }], content });
}

/** Leaves a move as a process that dies after `last` would. */
async function moveUntil(user, to, last) {
  const move = new AccountMove(user.account.id, mailstore.shelf(await shardOf(user)), mailstore.shelf(to));
  for await (const step of operate.moveSteps(stores, move)) if (step === last) return;
}

async function tablesHolding(shard, { account }) {
  const sql = mailstore.shelf(shard).database;
  const found = [];
  for (const {
    tableName,
  } of await sql`select table_name from information_schema.columns where column_name = 'account_id'`) {
    if ((await sql`select from ${sql(tableName)} where account_id = ${account.id} limit 1`).length > 0)
      found.push(tableName);
  }
  return found;
}

describe('accounts on several shards', () => {
  test('new accounts take turns among the open shards', async () => {
    const add = async (count) => {
      const users = await Promise.all(Array.from({ length: count }, () => server.addUser()));
      return users.map(({ account }) => account.shard).toSorted((a, b) => a - b);
    };
    expect(await add(3)).toEqual([0, 1, 2]);
    await operate.setShardOpen(mailstore, 0, false);
    expect(await add(2)).toEqual([1, 2]);
    await operate.setShardOpen(mailstore, 1, false);
    await expect(operate.setShardOpen(mailstore, 2, false)).rejects.toThrow('one open shard');
    await expect(userOn(3)).rejects.toThrow('There is no shard 3');
  });

  test('one message reaches every shard, and is copied, answered and traced across them', async () => {
    const [ann, bob, cy] = await Promise.all([0, 1, 2].map(userOn));
    const raw = attached('Plans');
    await server.smtp.send({ to: [ann.address, bob.address, cy.address], raw });
    await server.drained();
    for (const user of [ann, bob, cy]) expect(String(await user.messagesIn('inbox'))).toContain(raw);

    const queueId = await submit(bob, cy.address, 'Agreed');
    await expect.poll(() => cy.subjectsIn('inbox')).toEqual(['Plans', 'Agreed']);
    const kinds = async () => (await trace.find([queueId], 1)).map(({ kind }) => kind).toSorted();
    await expect.poll(kinds).toEqual(['accepted', 'delivered', 'sent', 'submitted']);

    const own = attached('Only for bob');
    await server.deliver(bob, own);
    await directory.shares.grant(bob.account, cy.account, { isReadOnly: true });
    const { id } = (await bob.emailsIn('inbox')).at(-1);
    const create = { a: { id, mailboxIds: { [await cy.mailboxId('archive')]: true } } };
    await cy.call('Email/copy', { fromAccountId: (await bob.jmap()).accountId, create });
    using imap = await ImapConversation.logIn(server.settings.imapPort, cy);
    const [shared] = /"[^"]*@[^"]*INBOX"/i.exec(await imap.ok('LIST "" *'));
    await imap.ok(`EXAMINE ${shared}`);
    await imap.ok('COPY 2 Drafts');

    await operate.removeUser(stores, bob.account);
    const collect = () => operate.collectGarbage(stores, { now: Date.now(), writtenBefore: Infinity });
    await expect.poll(collect).toMatchObject({ wasHeld: false });
    expect(await Array.fromAsync(stores.objects.list('blobs/1'))).toEqual([]);
    for (const role of ['archive', 'drafts']) expect(String(await cy.messagesIn(role))).toContain(own);
    expect(await faults()).toEqual([]);
  });

  test.each([
    ['missing', () => ({ POSTERN_SHARD_URLS: urls[0] }), 'has 3 shards'],
    ['reordered', () => ({ POSTERN_SHARD_URLS: urls.toReversed().join(' ') }), 'leads to shard'],
    ['changed', async () => ({ POSTERN_SHARD_URLS: `${await newDatabase()} ${urls[1]}` }), 'no shard'],
    ['misspelt', () => ({ POSTERN_SHARD_URLS: `${urls[0]}x ${urls[1]}` }), 'is refused'],
    ['repeated', () => ({ POSTERN_SHARD_URLS: [...urls, urls[0]].join() }), 'leads to shard 1'],
    ['the main database', () => ({ POSTERN_SHARD_URLS: [...urls, first.url].join('\n') }), 'a main database'],
    ['taken for the main database', () => ({ POSTERN_DATABASE_URL: urls[0] }), 'leads to shard 1'],
  ])('a shard that is %s stops the start', async (_, changes, fault) => {
    await expect(openNode(await changes())).rejects.toThrow(fault);
  });

  test('nodes count failed logins together, and run a periodic job once', async () => {
    const ann = await userOn(1);
    const other = await openNode();
    const logIn = (node, password) => node.directory.logins.withPassword(ann.address, password, '192.0.2.7');
    for (let count = 0; count < 5; count++) {
      await Promise.all([stores, other].map((node, index) => logIn(node, `guess ${count} ${index}`)));
    }
    expect(await logIn(other, ann.password)).toMatchObject({ kind: 'throttled' });

    let runs = 0;
    const runOn = async (node) => {
      const ran = Promise.withResolvers();
      const reserve = () =>
        node.database.reserve().then((held) => {
          const { release } = held;
          return Object.assign(held, { release: () => (release(), ran.resolve()) });
        });
      const database = Object.assign((...query) => node.database(...query), { reserve });
      const job = repeatOnce({ database, log: node.log }, 'counting', 3_600_000, async () => {
        runs++;
      });
      await ran.promise;
      await job.close();
    };
    await Promise.all([stores, other].map(runOn));
    await runOn(other);
    expect(runs).toBe(1);
    await other.close();
  });
});

describe('moving an account', () => {
  test("the directory's tables, such as its second factors, are not taken for shard 0's", async () => {
    const [main, other] = await Promise.all([0, 1].map((shard) => accountTables(mailstore.shelf(shard).database)));
    expect([...main]).toEqual([...other]);
  });

  test('mail keeps arriving, and clients carry on with their ids, UIDs and cursors', async () => {
    const ann = await userOn(0);
    const client = await ann.jmap();
    const firstMail = attached('Before');
    await server.deliver(ann, firstMail);
    const upload = await client.upload('a note', 'text/plain');
    await ann.call('SieveScript/set', {
      create: { a: { content: 'require "imap4flags"; addflag "seen-by-sieve";' } },
      onSuccessActivateScript: '#a',
    });
    const { domain, mx } = await far.domain();
    const held = await submit(ann, `zoe@${domain}`);
    const before = await ann.emailsIn('inbox');
    const { state } = await ann.call('Email/get', { ids: [] });
    using imap = await ImapConversation.logIn(server.settings.imapPort, ann);
    using idler = await ImapConversation.logIn(server.settings.imapPort, ann);
    const [validity] = /UIDVALIDITY \d+/.exec(await imap.ok('SELECT INBOX'));
    await idler.ok('SELECT INBOX');
    idler.send('i IDLE\r\n');
    const events = client.url(client.session.eventSourceUrl, { types: 'Email', closeafter: 'no', ping: '0' });
    const pushed = (await fetch(events, { headers: client.headers })).body.pipeThrough(new TextDecoderStream());

    let isMoving = true;
    const repeatWhileMoving = async (work) => {
      let count = 0;
      while (isMoving) await work(count++);
      return count;
    };
    const working = Promise.all([
      repeatWhileMoving(async (index) => {
        await server.smtp.send({ to: ann.address, raw: mail({ subject: `During ${index}` }) });
        expect(await ann.call('Email/get', { ids: [before[0].id] })).toMatchObject({ notFound: [] });
      }),
      repeatWhileMoving(async (index) => {
        expect(await imap.append('Archive', mail({ subject: `Appended ${index}` }))).toContain(` ${index + 1}]`);
        expect(await imap.ok('UID FETCH 1 BODY.PEEK[HEADER]')).toContain('Subject: Before');
      }),
    ]);
    const moved = await server.cli(['user', 'move', ann.address, '2']).finally(() => (isMoving = false));
    const [sent, appended] = await working;
    expect(moved).toMatchObject({ code: 0, stdout: expect.stringContaining('is now on shard 2') });
    expect(await tablesHolding(0, ann)).toEqual([]);

    await server.deliver(ann, firstMail, mail({ subject: 'After', body: 'A zebra.' }));
    const after = await ann.emailsIn('inbox');
    expect(after).toHaveLength(sent + 2);
    expect(after[0]).toEqual(before[0]);
    expect(after.at(-1).keywords).toEqual({ 'seen-by-sieve': true });
    expect(await ann.subjectsIn('archive')).toHaveLength(appended);
    expect((await ann.call('Email/changes', { sinceState: state })).created).toHaveLength(sent + appended + 1);
    expect(await searchIn(ann, 'zebra')).toEqual([after.at(-1).id]);
    expect(String((await ann.messagesIn('inbox'))[0])).toContain(firstMail);
    expect(String(await client.download(upload))).toBe('a note');
    expect(await imap.ok('SELECT INBOX')).toContain(validity);
    expect(await idler.until(new RegExp(`\\* ${sent + 2} EXISTS`))).not.toContain('EXPUNGE');
    const { state: latest } = await ann.call('Email/get', { ids: [] });
    for await (const text of pushed) if (text.includes(`"${latest}"`)) break;

    await desk.act('release', { ids: [held] });
    await expect.poll(() => stateOf(held)).toBe('sent');
    expect(mx.messages).toHaveLength(1);
    expect(await faults()).toEqual([]);
  });

  test.concurrent.for([
    'recorded',
    'blobsCopied',
    'announced',
    'fenced',
    'rowsCopied',
    'departed',
    'switched',
    'swept',
  ])('a move that dies when %s is resumed', async (step, { expect: expectHere }) => {
    const ann = await userOn(1);
    await server.smtp.send({ to: ann.address, raw: mail({ subject: 'Before' }) });
    await expectHere.poll(() => ann.subjectsIn('inbox')).toEqual(['Before']);
    await moveUntil(ann, 2, step);
    await server.smtp.send({ to: ann.address, raw: mail({ subject: 'Between' }) });
    const writing = ann.call('Mailbox/set', { create: { a: { name: 'Work' } } });
    expectHere(await ann.subjectsIn('inbox')).toContain('Before');

    await operate.moveAccount(stores, ann.account, 2);
    expectHere((await writing).created.a.id).toBe(await ann.mailboxId('Work'));
    await expectHere.poll(() => ann.subjectsIn('inbox')).toEqual(['Before', 'Between']);
    expectHere([await shardOf(ann), await tablesHolding(1, ann)]).toEqual([2, []]);
  });

  test('a fenced account delays no neighbour, and housekeeping reopens or finishes abandoned moves', async () => {
    const [ann, bob, cy] = await Promise.all([1, 1, 1].map(userOn));
    await server.deliver(ann, mail({ subject: 'Before' }));
    await Promise.all([moveUntil(ann, 2, 'fenced'), moveUntil(cy, 2, 'rowsCopied')]);
    await server.smtp.send({ to: [ann.address, bob.address, cy.address], raw: mail({ subject: 'To all' }) });
    await expect.poll(() => bob.subjectsIn('inbox')).toEqual(['To all']);
    expect(await ann.subjectsIn('inbox')).toEqual(['Before']);
    expect(await faults()).toEqual([]);

    await operate.settleAbandonedMoves(stores);
    await server.drained();
    expect([await ann.subjectsIn('inbox'), await cy.subjectsIn('inbox')]).toEqual([['Before', 'To all'], ['To all']]);
    expect([await shardOf(ann), await shardOf(cy)]).toEqual([1, 2]);
    expect((await operate.listShards(mailstore))[1].leaving).toEqual([ann.address]);

    await operate.moveAccount(stores, ann.account, 1);
    expect([(await operate.listShards(mailstore))[1].leaving, await tablesHolding(2, ann)]).toEqual([[], []]);
  });

  test('mail that is being sent goes once, also if the mover is killed while it waits for it', async () => {
    const ann = await userOn(1);
    const { domain, mx } = await far.domain();
    const [reached, answer] = [Promise.withResolvers(), Promise.withResolvers()];
    mx.script = (command) => (command === '.' ? (reached.resolve(), answer.promise) : undefined);
    const queueId = await submit(ann, `zoe@${domain}`);
    await desk.act('release', { ids: [queueId] });
    await reached.promise;

    const mover = server.spawn(['user', 'move', ann.address, '0']);
    await expect
      .poll(() => mailstore.shelf(1).database`select from departures where id = ${ann.account.id}`)
      .toHaveLength(1);
    await expect(operate.moveAccount(stores, ann.account, 0)).rejects.toThrow('another process');
    const later = await submit(ann, `yan@${domain}`);
    await desk.act('release', { ids: [later] });
    mover.kill('SIGKILL');
    await once(mover, 'close');
    expect([await shardOf(ann), await stateOf(queueId), await stateOf(later)]).toEqual([1, 'sending', 'queued']);

    answer.resolve();
    await expect.poll(() => operate.moveAccount(stores, ann.account, 0)).toBe(true);
    await expect.poll(() => stateOf(later)).toBe('sent');
    expect(mx.messages.flatMap(({ to }) => to)).toEqual([`zoe@${domain}`, `yan@${domain}`]);
  });

  test('whoever has not heard of the moves still reads the newest state, and writes in the right place', async () => {
    const ann = await userOn(1);
    const stale = () => ({ ...ann.account, shard: 1 });
    const big = attached('Big');
    await server.deliver(ann, big);
    const [prepared] = await mailstore.prepare(stale(), [parseMessage(Buffer.from(attached('Late')))]);
    const [email] = await mailstore.reader(stale())
      .sql`select prefix, encode(blob, 'hex') as blob from emails where account_id = ${ann.account.id}`;
    const download = mailstore.reader(stale()).streamMessage(email);
    const opening = [(await download.next()).value, (await download.next()).value];

    await operate.moveAccount(stores, ann.account, 2);
    await moveUntil(ann, 0, 'departed');
    await mailstore.write(stale(), (writer) =>
      writer.addEmail(prepared, { mailboxIds: [writer.withRole('inbox').id] }),
    );
    const reader = mailstore.reader(stale());
    expect((await reader.follow(() => reader.mailboxes())).find(({ role }) => role === 'inbox').totalEmails).toBe(2);
    expect(String(Buffer.concat([...opening, ...(await Array.fromAsync(download))]))).toContain(big);
    expect(await ann.subjectsIn('inbox')).toEqual(['Big', 'Late']);
    expect(await faults()).toEqual([]);
  });
});

test('a backup holds every shard, also in the middle of a move', async () => {
  const ann = await userOn(2);
  const raw = attached('Kept');
  await server.deliver(ann, raw);
  await moveUntil(ann, 1, 'rowsCopied');
  const folder = join(server.settings.dataDir, 'backup');
  await backUp(stores, folder);
  await operate.settleAbandonedMoves(stores);

  const keyFile = masterKeyPath(server.settings);
  const backup = await openBackup(folder, keyFile);
  const fresh = {
    POSTERN_DATABASE_URL: await newDatabase(),
    POSTERN_DATA_DIR: join(server.settings.dataDir, 'restored'),
    POSTERN_MASTER_KEY_FILE: keyFile,
  };
  const restoreTo = (list) =>
    restore(backup, readSettings({ ...fresh, POSTERN_SHARD_URLS: list }), fresh.POSTERN_DATABASE_URL);
  await expect(restoreTo('')).rejects.toThrow('2 empty databases');
  await expect(restoreTo(urls.join(' '))).rejects.toThrow('is in use');
  const list = `${await newDatabase()} ${await newDatabase()}`;
  expect(await restoreTo(list)).toMatchObject({ missing: [] });

  const restored = await openNode({ ...fresh, POSTERN_SHARD_URLS: list });
  const account = await restored.directory.accounts.get(ann.address);
  const reader = restored.mailstore.reader(account);
  const emails =
    await reader.sql`select prefix, encode(blob, 'hex') as blob from emails where account_id = ${account.id}`;
  expect([account.shard, String(await reader.readMessages(emails))]).toEqual([1, expect.stringContaining(raw)]);
  expect(await restored.mailstore.verify()).toEqual([]);
  await restored.close();
});

/** A second server, with an indexer of its own. */
let node;

describe('a shard that is down delays only its own accounts', () => {
  async function othersGoOn(ann, cy) {
    await server.smtp.send({ to: [cy.address, ann.address], raw: mail({ subject: 'To both' }) });
    await submit(ann, cy.address, 'From ann');
    const { domain, mx } = await far.domain();
    await desk.act('release', { ids: [await submit(ann, `zoe@${domain}`)] });
    await expect.poll(() => ann.subjectsIn('inbox')).toEqual(['To both']);
    await expect.poll(() => mx.messages).toHaveLength(1);
    expect(await searchIn(ann, 'both')).toHaveLength(1);
    await expect(cy.subjectsIn('inbox')).rejects.toThrow('serverUnavailable');
    await expect.poll(() => metricsOf(server)).toContain('postern_shard_up{shard="2"} 0');
    await expect
      .poll(async () => (await desk.list({ direction: 'inbound' }, 10)).messages.map(({ to, state }) => [state, ...to]))
      .toEqual([
        ['deferred', cy.address],
        ['deferred', cy.address],
      ]);
  }

  async function inboxOnceBack(cy) {
    await server.drained();
    await expect.poll(faults).toEqual([]);
    // Each thread finds out by itself that the shard is back.
    return onceAnswered(() => cy.subjectsIn('inbox'));
  }

  test('if it hangs', async () => {
    const [ann, cy] = await Promise.all([1, 2].map(userOn));
    const [{ pid }] = await mailstore.shelf(2)
      .database`select split_part(pg_read_file('postmaster.pid'), E'\n', 1) as pid`;
    process.kill(Number(pid), 'SIGSTOP');
    await expect.poll(() => readFileSync(`/proc/${pid}/status`, 'utf8')).toMatch(/^State:\sT/m);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').trim().split(' ');
    const signal = (name) => [...children, pid].forEach((each) => kill(Number(each), name));
    signal('SIGSTOP');
    // A read that is under way ends when the shard is found to be down.
    const reading = mailstore.reader(cy.account);
    const outcome = reading.follow(() => reading.mailboxes()).catch(String);
    await othersGoOn(ann, cy).finally(() => signal('SIGCONT'));
    expect(await outcome).toContain('shard 2');
    expect(await inboxOnceBack(cy)).toEqual(['To both', 'From ann']);
  });

  test('if it has stopped, and a node starts meanwhile', async () => {
    const [ann, cy] = await Promise.all([1, 2].map(userOn));
    await second.stop();
    node = await startServer({
      env: { ...env, POSTERN_DATA_DIR: server.settings.dataDir },
      roles: ['delivery', 'outbound', 'indexer', 'api'],
    });
    cleanUp.use(node);
    await expect.poll(async () => (await fetch(`${node.url}/readyz`)).status).toBe(200);
    await othersGoOn(ann, cy);
    await expect.poll(() => desk.list({}, 10)).toMatchObject({ shardsDown: [2] });
    await expect(desk.act('retry', {}, { all: true })).rejects.toThrow('shard 2');
    await expect(faults()).rejects.toThrow('shard 2');

    await second.start();
    expect(await inboxOnceBack(cy)).toEqual(['To both', 'From ann']);
    await expect.poll(() => metricsOf(node)).toContain('postern_shard_up{shard="2"} 1');
  });
});

test('an indexer that is killed is replaced without wrong answers', async () => {
  const users = await Promise.all([0, 1, 2, 0, 1, 2, 0, 1].map(userOn));
  const deliver = async (body) => {
    await server.smtp.send({ to: users.map(({ address }) => address), raw: mail({ body }) });
    await server.drained();
  };
  const count = async (user) => (await searchIn(user, 'zebra')).length;
  const counts = () => Promise.all(users.map(count));
  await deliver('A zebra.');
  expect(await counts()).toEqual(users.map(() => 1));

  await node.stop('SIGKILL');
  await deliver('Another zebra.');
  expect(await counts()).toEqual(users.map(() => 2));
});
