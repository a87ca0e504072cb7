import { existsSync } from 'node:fs';
import { open, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { emailIds } from '@postern/mailstore';
import { removeUser } from '@postern/stores';
import { freePort, mail, startServer } from '@postern/testkit';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { pdfOf } from './documents.ts';
import { searcherOf, withAttachment } from './searcher.ts';

let server;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server?.[Symbol.asyncDispose]());

async function indexedUser() {
  const user = await server.addUser();
  await server.deliver(user, mail({ subject: 'One', body: 'badger' }), mail({ subject: 'Two', body: 'badger' }));
  const searcher = searcherOf(server, user);
  expect(await searcher.byQuery('badger')).toEqual(['Two', 'One']);
  return { user, path: join(server.settings.dataDir, 'search', `${user.account.id}.sqlite`), ...searcher };
}

async function overwrite(path, start) {
  await using file = await open(path, 'r+');
  await file.write(Buffer.alloc((await file.stat()).size - start, 'x'), { position: start });
}

test('mail is indexed without a query, and a change of labels writes nothing to the index', async () => {
  const ann = await indexedUser();
  const contents = async () => Buffer.concat([await readFile(ann.path), await readFile(`${ann.path}-wal`)]);
  const before = await contents();
  await ann.user.call('Email/set', { update: { [await ann.idOf('One')]: { 'keywords/$flagged': true } } });
  expect(await ann.byQuery('badger is:starred')).toEqual(['One']);
  expect((await contents()).equals(before)).toBe(true);

  await server.deliver(ann.user, mail());
  await expect.poll(async () => (await contents()).length).toBeGreaterThan(before.length);
});

test('what happened in history that has expired is not missed', async () => {
  const ann = await indexedUser();
  const { mailstore } = await server.stores();
  const { key } = emailIds.parse(ann.user.account.id, await ann.idOf('One'));
  await mailstore.write(ann.user.account, async (writer) => {
    writer.destroyEmail((await writer.loadEmails([key]))[0]);
    writer.state.historyId++; // The entry stays out of sight, as an expired one would be.
    await writer.sql`update mail_accounts set history_floor = ${writer.state.historyId} where account_id = ${writer.accountId}`;
  });
  expect(await ann.byFilter({ text: 'badger' })).toEqual(['Two']);
});

test('after a restore the index is not believed', async () => {
  const ann = await indexedUser();
  const { database } = await server.stores();
  const { id } = ann.user.account;
  // As if the backup held other mail under the same keys.
  await database`update emails set prefix = 'Cc: restored@far.test\r\n', size = size + 100 where account_id = ${id}`;
  await database`update mail_accounts set epoch = 'restored' where account_id = ${id}`;
  expect(await ann.byQuery('cc:restored')).toEqual(['Two', 'One']);
});

test("a deleted account's index is gone", async () => {
  const ann = await indexedUser();
  await removeUser(await server.stores(), ann.user.account);
  await expect.poll(() => [ann.path, `${ann.path}-wal`].filter(existsSync)).toEqual([]);
});

test('postern reindex builds an index again, and shows how far it is', async () => {
  const ann = await indexedUser();
  await rename(ann.path, `${ann.path}.old`);
  const { code, stdout } = await server.cli(['reindex', ann.user.address]);
  expect([code, stdout]).toEqual([0, expect.stringContaining(`[1/1] ${ann.user.address}: 2 messages indexed`)]);
  expect(existsSync(ann.path)).toBe(true);
});

test('while an index is rebuilt, or attachments wait to be read, a search says so', async () => {
  const [ann, bob] = [await indexedUser(), await indexedUser()];
  const { database, indexers } = await server.stores();
  // Work that still waited in the background would build the index again.
  await expect.poll(async () => (await fetch(`${server.url}/metrics`)).text()).toContain('search_backlog_accounts 0');
  await indexers.discard(ann.user.account);
  const report = (subject) => withAttachment(subject, 'application/pdf', 'a.pdf', pdfOf('badger'));
  await server.deliver(bob.user, ...Array.from({ length: 20 }, (_, index) => report(`Report ${index}`)));
  expect(await bob.byFilter({ subject: 'report' })).toHaveLength(20);
  await database.begin(async (sql) => {
    await sql`lock table blobs`;
    const [answer, failure, unread] = await Promise.all([
      ann.get({ q: 'badger' }),
      ann.byFilter({ text: 'badger' }).catch(String),
      bob.byQuery('badger').catch(String),
    ]);
    expect(unread).toMatch(/503: The attachments of .* still being read/);
    expect(answer).toMatchObject({
      status: 503,
      json: { detail: expect.stringContaining('rebuilt: 0 of 2 messages') },
    });
    expect(failure).toContain('serverUnavailable: The search index is being rebuilt');
  });
  expect(await ann.byQuery('badger')).toEqual(['Two', 'One']);
  expect(await bob.whenRead('badger')).toHaveLength(22);
});

test('indexes that were lost, damaged or of an old format are rebuilt by an indexer that runs apart', async () => {
  const users = await Promise.all(Array.from({ length: 5 }, indexedUser));
  const [lost, garbage, damaged, outdated, deleted] = users;
  await server.stop();
  await rm(lost.path);
  await overwrite(garbage.path, 0);
  await overwrite(damaged.path, 2 * 4096);
  const file = new DatabaseSync(outdated.path);
  file.exec(`insert into words (words) values ('delete-all'); pragma user_version = 0`);
  file.close();

  await server.start({ roles: ['api'] });
  await removeUser(await server.stores(), deleted.user.account);
  await expect(lost.byQuery('badger')).rejects.toThrow(/^503: No indexer answers/);

  const address = `127.0.0.1:${await freePort()}`;
  await using indexer = await startServer({
    roles: ['indexer'],
    env: {
      POSTERN_DATA_DIR: server.settings.dataDir,
      POSTERN_DATABASE_URL: (await server.stores()).databaseUrl,
      POSTERN_INDEXER_ADDRESS: address,
    },
  });
  await expect.poll(() => existsSync(lost.path) && !existsSync(deleted.path)).toBe(true);
  for (const user of [lost, garbage, damaged, outdated]) expect(await user.byQuery('badger')).toEqual(['Two', 'One']);

  const call = { id: 'a', at: Date.now(), call: ['discard', lost.user.account] };
  expect((await fetch(`http://${address}`, { method: 'POST', body: JSON.stringify(call) })).status).toBe(401);
  expect(await indexer.stop()).toBe(0);
});

test('postern reindex also works while no indexer runs', async () => {
  const { code, stdout } = await server.cli(['reindex', '--missing', '--json']);
  expect([code, JSON.parse(stdout)]).toEqual([0, expect.arrayContaining([expect.objectContaining({ indexed: 2 })])]);
});
