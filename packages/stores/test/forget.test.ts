import { randomBytes } from 'node:crypto';
import { readdirSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { openObjectStore } from '@postern/blobs';
import { Mailstore, Shards } from '@postern/mailstore';
import { parseMessage } from '@postern/mime';
import { DAY_MS, transact } from '@postern/platform';
import { mail, startMinio, startServer } from '@postern/testkit';
import { afterAll, expect, test } from 'vitest';
import { checkInstallation, probeStores, claimStore, collectGarbage, removeUser } from '../src/index.ts';

const minio = await startMinio();
const server = await startServer({ env: { POSTERN_COLD_S3_URL: minio.url } });
afterAll(async () => {
  await server[Symbol.asyncDispose]();
  await minio[Symbol.asyncDispose]();
});
const stores = await server.stores();
const { mailstore, database, objects } = stores;

const collectIn = (days) => collectGarbage(stores, { now: Date.now() + days * DAY_MS, writtenBefore: Infinity });
const namesIn = async (store, folder) => (await Array.fromAsync(store.list(folder))).map(({ name }) => name);
const noise = (bytes) => randomBytes(bytes).toString('base64').replace(/.{76}/g, '$&\n');
const prepare = (user, texts) =>
  mailstore.prepare(
    user.account,
    texts.map((text) => parseMessage(Buffer.from(text))),
  );

function add(user, prepared) {
  return mailstore.write(user.account, async (writer) => {
    const emails = [];
    for (const email of prepared)
      emails.push(await writer.addEmail(email, { mailboxIds: [writer.withRole('inbox').id] }));
    return emails;
  });
}

function destroy(user, emails) {
  return mailstore.write(user.account, async (writer) => {
    for (const email of await writer.loadEmails(emails.map(({ key }) => key))) writer.destroyEmail(email);
  });
}

test('an object that is collected before its rows exist cannot be referred to afterwards', async () => {
  const ann = await server.addUser();
  const text = mail();
  const prepared = await prepare(ann, [text]);
  expect(await collectIn(0)).toMatchObject({ objectsDeleted: 1 });
  await expect(add(ann, prepared)).rejects.toThrow('collected before its first use');
  await add(ann, await prepare(ann, [text]));
  expect((await ann.messagesIn('inbox')).map(String)).toEqual([text]);
});

test('a message is stored although the last other copy of it, or of its attachment, is deleted meanwhile', async () => {
  const [ann, bob] = [await server.addUser(), await server.addUser()];
  const body = noise(200_000);
  const [small, large, forwarded] = [mail(), mail({ body }), mail({ body })];
  const originals = await add(ann, await prepare(ann, [small, large]));
  const prepared = await prepare(bob, [small, large, forwarded]);
  await destroy(ann, originals);

  const copies = await add(bob, prepared);
  expect((await bob.messagesIn('inbox')).map(String).sort()).toEqual([small, large, forwarded].sort());
  expect(await mailstore.verify()).toEqual([]);
  await destroy(bob, copies);
  await collectIn(0);
});

test('an upload is kept although an equal one expires while it arrives', async () => {
  const { account } = await server.addUser();
  const piece = randomBytes(4 * 2 ** 20);
  async function* slowly() {
    yield* [piece, Buffer.from('and ')];
    await mailstore.uploads.expire(Date.now() + 2 * DAY_MS);
    yield Buffer.from('more');
  }
  await mailstore.uploads.add(account, account.id, [piece]);
  expect(await mailstore.uploads.add(account, account.id, slowly())).toMatchObject({ size: piece.length + 8 });
  expect(await mailstore.verify()).toEqual([]);
  await collectIn(2);
});

test('compaction frees the space of deleted neighbours, and a reader follows the blob', async () => {
  const ann = await server.addUser();
  const texts = Array.from({ length: 10 }, () => mail({ body: noise(5000) }));
  const emails = await add(ann, await prepare(ann, texts));
  await destroy(ann, emails.slice(0, 8));

  // The reader has found its rows, and the object goes before it is opened.
  let collecting;
  const get = async (name, range) => {
    await (collecting ??= collectIn(0));
    return objects.get(name, range);
  };
  const slow = new Mailstore(new Shards([{ ...mailstore.shelf(0), objects: { ...objects, get } }]));
  const read = await slow.reader(ann.account).readMessages(emails.slice(8).map(({ blob }) => ({ blob, prefix: '' })));
  expect(read.map(String)).toEqual(texts.slice(8));
  expect(await collecting).toMatchObject({ objectsCompacted: 1, objectsDeleted: 1 });
  expect((await collecting).bytesFreed).toBeGreaterThan(40_000);
});

test('collecting without pause beside deliveries and deletions loses nothing', async () => {
  const ann = await server.addUser();
  const body = noise(150_000);
  let isDelivering = true;
  // It takes even objects that were just written, so a slow worker could lose every race. So each round it relents in the end.
  let deletedThisRound = 0;
  const collecting = (async () => {
    while (isDelivering) {
      const writtenBefore = deletedThisRound < 8 ? Infinity : 0;
      deletedThisRound += (await collectGarbage(stores, { now: Date.now(), writtenBefore })).objectsDeleted;
    }
  })();
  for (let round = 0; round < 4; round++) {
    deletedThisRound = 0;
    await ann.call('Email/set', { destroy: (await ann.emailsIn('inbox')).map(({ id }) => id) });
    await Promise.all([0, 1, 2].map(() => server.smtp.send({ to: ann.address, raw: mail({ body }) })));
    await server.drained();
  }
  isDelivering = false;
  await collecting;
  expect((await ann.messagesIn('inbox')).map((raw) => raw.includes(body.slice(-40)))).toEqual([true, true, true]);
  expect(await mailstore.verify()).toEqual([]);
});

test('after 30 days Trash, Junk, history and traces are gone, and old blobs are cold', async () => {
  const ann = await server.addUser();
  await server.deliver(ann, ...['Kept', 'Trashed', 'Labelled too', 'Junked'].map((subject) => mail({ subject })));
  const [inbox, trash, junk] = await Promise.all(['inbox', 'trash', 'junk'].map((role) => ann.mailboxId(role)));
  const [, trashed, labelled, junked] = await ann.emailsIn('inbox');
  const { oldState } = await ann.call('Email/set', {
    update: {
      [trashed.id]: { mailboxIds: { [trash]: true } },
      [labelled.id]: { mailboxIds: { [trash]: true, [inbox]: true } },
      [junked.id]: { mailboxIds: { [junk]: true } },
    },
  });
  const receipts = () => database`select queue_id from receipts where account_id = ${ann.account.id}`;
  const [{ queueId }] = await receipts();
  await database`
    insert into queue_batches (id, state, attempts, due_at, key, sizes, envelopes)
    values ('parked', 'parked', 5, now(), '', '{0}', ${JSON.stringify([{ queueId, receivedAt: Date.now() }])}::text::json)`;

  expect(await collectIn(29)).toMatchObject({ emailsExpired: 0, objectsMadeCold: 0 });
  expect((await ann.call('Email/changes', { sinceState: oldState })).updated).toHaveLength(3);

  expect(await collectIn(30.5)).toMatchObject({ emailsExpired: 3 });
  expect(await ann.subjectsIn('inbox')).toEqual(['Kept', 'Labelled too']);
  expect([...(await ann.subjectsIn('trash')), ...(await ann.subjectsIn('junk'))]).toEqual([]);
  await expect(ann.call('Email/changes', { sinceState: oldState })).rejects.toThrow('cannotCalculateChanges');
  expect(await stores.trace.find([ann.address], 10)).toEqual([]);
  expect(await receipts()).toHaveLength(4);

  await collectIn(32);
  expect(await receipts()).toEqual([{ queueId }]);
  await database`delete from queue_batches`;
  expect(await namesIn(objects.tiers.hot, 'blobs')).toEqual([]);
  expect(String((await ann.messagesIn('inbox'))[0])).toContain('Subject: Kept');
  expect(await mailstore.verify()).toEqual([]);
  await expect(checkInstallation({ database, objects: objects.tiers.hot })).rejects.toThrow('POSTERN_COLD_S3_URL');
});

test('a store is never given to a second database, whose collector would empty it', async () => {
  await expect(claimStore(objects.tiers.cold, 'another')).rejects.toThrow('already in use');
});

test('a nearly full disk refuses new mail first, and still lets the queue drain', async () => {
  const { dataDir } = server.settings;
  const { bavail, bsize } = statfsSync(dataDir);
  const tight = await openObjectStore({ s3Url: undefined, dataDir, minFreeSpace: bavail * bsize * 1.4 });
  await expect(tight.put('spool/a', [Buffer.from('a')])).rejects.toMatchObject({ code: 'storeUnavailable' });
  await expect(probeStores({ database, objects: tight })).rejects.toThrow('nearly full');
  await tight.put('blobs/0/a', [Buffer.from('a')]);
  await tight.delete('blobs/0/a');
});

test('many transactions that wait for one lock leave its holder a second connection', async () => {
  const inTurn = (number) =>
    transact(database, async (sql) => {
      await sql`select pg_advisory_xact_lock(17)`;
      await database`select`;
      return transact(database, async (inner) => (await inner`select ${number}::int as number`)[0].number);
    });
  const numbers = Array.from({ length: 30 }, (_, index) => index);

  expect(await Promise.all(numbers.map(inTurn))).toEqual(numbers);
});

test('after all accounts are deleted and collected, the stores are empty', async () => {
  const [ann, bob] = [await server.addUser(), await server.addUser()];
  const shared = mail({ body: noise(200_000) });
  await server.smtp.send({ to: [ann.address, bob.address], raw: shared });
  await server.drained();
  await removeUser(stores, ann.account);
  await collectIn(0);
  expect(String((await bob.messagesIn('inbox'))[0])).toContain(shared);

  for (const account of await stores.directory.accounts.list()) await removeUser(stores, account);
  expect(await server.cli(['gc'])).toMatchObject({ code: 0 });
  expect([...(await namesIn(objects, 'blobs')), ...(await namesIn(objects, 'spool'))]).toEqual([]);
  const tables = await database`
    select table_name from information_schema.columns where table_schema = 'public' and column_name = 'account_id'`;
  for (const name of ['blobs', 'accounts', 'queue_batches', ...tables.map(({ tableName }) => tableName)])
    expect([name, ...(await database`select * from ${database(name)}`)]).toEqual([name]);
  await expect
    .poll(() => readdirSync(join(server.settings.dataDir, 'search')).filter((name) => /^\d/.test(name)))
    .toEqual([]);
});
