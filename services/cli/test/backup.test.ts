import { copyFileSync, existsSync, mkdtempSync, readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { backUp } from '@postern/backup';
import { collectGarbage } from '@postern/stores';
import { mail, onceAnswered, startServer, TestServer, TestUser } from '@postern/testkit';
import { afterAll, expect, test } from 'vitest';

const server = await startServer();
const scratch = mkdtempSync(join(tmpdir(), 'postern-backup-'));
const key = join(scratch, 'first.key');
copyFileSync(join(server.settings.dataDir, 'master.key'), key);
afterAll(async () => {
  await server[Symbol.asyncDispose]();
  rmSync(scratch, { recursive: true });
});

/** A command that takes more than five seconds tells its progress. */
const SUCCESS = { code: 0, stderr: expect.stringMatching(/^(\d+ of \d+ objects\n)*$/) };

test('a backup taken under load restores into an empty folder, whole, and every client starts afresh', async () => {
  const [ann, bob] = [await server.addUser(), await server.addUser()];
  const stores = await server.stores();
  await server.deliver(ann, mail({ subject: 'Before', body: `walrus ${'x'.repeat(200_000)}` }));
  const later = {
    sender: ann.address,
    recipients: [{ address: bob.address }],
    content: Buffer.from(mail({ from: ann.address })),
  };
  await stores.outbox.submit(ann.account, { ...later, sendAt: Date.now() + 3_600_000 });
  const accepted = [];
  let isLoaded = true;
  const senders = Array.from({ length: 4 }, async (_, sender) => {
    for (let number = 0; isLoaded && number < 500; number++) {
      await server.smtp.send({ to: bob.address, raw: mail({ subject: `${sender} ${number}` }) });
      accepted.push(`${sender} ${number}`);
    }
  });
  await expect.poll(() => accepted.length).toBeGreaterThan(20);
  const promised = [...accepted];
  const folder = join(scratch, 'loaded');
  const backup = await server.cli(['backup', folder]);
  isLoaded = false;
  await Promise.all(senders);
  expect(backup).toMatchObject(SUCCESS);

  await server.deliver(ann, mail({ subject: 'Lost' }));
  const lostIds = (await ann.emailsIn('inbox')).map(({ id }) => id);
  const lostUser = await server.addUser();
  const { state } = await ann.call('Email/get', { ids: [] });
  const oldValidities = (await stores.mailstore.reader(ann.account).mailboxes()).map(({ uidValidity }) => uidValidity);

  await using copy = await TestServer.create();
  expect((await copy.cli(['restore', folder])).stderr).toContain('--key FILE');
  expect(await copy.cli(['restore', folder, '--key', key])).toMatchObject(SUCCESS);
  await copy.start();
  await copy.drained();
  const [annAgain, bobAgain] = [ann, bob].map(({ account, password }) => new TestUser(copy.url, account, password));
  const subjects = await bobAgain.subjectsIn('inbox');
  expect(subjects).toEqual(expect.arrayContaining(promised));
  expect(new Set(subjects).size).toBe(subjects.length);
  expect(await annAgain.messagesIn('inbox')).toEqual((await ann.messagesIn('inbox')).slice(0, 1));

  await copy.deliver(ann, mail({ subject: 'After', body: 'walrus' }));
  expect(lostIds).not.toContain((await annAgain.emailsIn('inbox')).at(-1).id);
  expect((await copy.addUser()).account.id).toBeGreaterThan(lostUser.account.id);
  await expect(annAgain.call('Email/changes', { sinceState: state })).rejects.toThrow('cannotCalculateChanges');
  const found = await onceAnswered(() => annAgain.call('Email/query', { filter: { text: 'walrus' } }));
  expect(found.ids).toHaveLength(2);
  const restored = await copy.stores();
  for (const { uidValidity } of await restored.mailstore.reader(ann.account).mailboxes())
    expect(uidValidity).toBeGreaterThan(Math.max(...oldValidities));
  expect(await restored.database`select state, hold_reason from outbox_recipients`).toMatchObject([
    { state: 'held', holdReason: expect.stringContaining('Restored') },
  ]);
  expect(await copy.cli(['verify'])).toMatchObject({ code: 0, stdout: expect.stringContaining('no faults') });
}, 180_000);

test('a backup copies only new objects, keeps them from the collector, and forgets with --keep', async () => {
  const stores = await server.stores();
  const folder = join(scratch, 'daily');
  const ann = await server.addUser();
  await backUp(stores, folder);
  await server.deliver(ann, mail());

  // The mail is destroyed and collected between the backup's snapshot and its reading of the object.
  let garbage;
  async function get(name) {
    if (name.startsWith('blobs/')) {
      await ann.call('Email/set', { destroy: (await ann.emailsIn('inbox')).map(({ id }) => id) });
      garbage = await collectGarbage(stores, { now: Date.now(), writtenBefore: Infinity });
    }
    return stores.objects.get(name);
  }
  const second = await backUp({ ...stores, objects: { ...stores.objects, get } }, folder);
  expect(second).toMatchObject({ newObjects: 1, missing: [] });
  expect(garbage).toMatchObject({ wasHeld: true, objectsDeleted: 0 });

  const third = await backUp(stores, folder, { keep: 1 });
  const files = readdirSync(join(folder, 'objects'), { recursive: true, withFileTypes: true });
  expect(files.filter((file) => file.isFile())).toHaveLength(second.objects - 1);
  expect(readdirSync(join(folder, 'snapshots'))).toEqual([third.snapshot]);
  await expect(backUp(stores, server.settings.dataDir)).rejects.toThrow('something other');
});

test('after a rotation only the new key starts the server; a failed restore can be run again', async () => {
  const ann = await server.addUser();
  await server.deliver(ann, mail({ body: 'Secret' }));
  expect(await server.cli(['key', 'rotate'])).toMatchObject({ code: 0 });
  const stores = await server.stores();
  const newKey = join(server.settings.dataDir, 'master.key');

  // A parked message, as the queue leaves it.
  await server.stop();
  await server.start({ roles: ['inbound'] });
  await server.smtp.send({ to: ann.address, raw: mail({ body: 'Parked' }) });
  const { database } = await server.stores();
  await database`update queue_batches set state = 'parked'`;
  const folder = join(scratch, 'rotated');
  const { snapshot } = await backUp(await server.stores(), folder);
  expect((await server.stores()).masterKey.fingerprint).toBe(stores.masterKey.fingerprint);
  server.env.POSTERN_MASTER_KEY_FILE = key;
  expect((await server.cli(['user', 'list'])).stderr).toContain("is not this database's");
  delete server.env.POSTERN_MASTER_KEY_FILE;

  await using copy = await TestServer.create();
  expect((await copy.cli(['restore', folder, '--key', key])).stderr).toContain("is not this backup's");
  const rows = join(folder, 'snapshots', snapshot, 'emails.rows');
  copyFileSync(rows, join(scratch, 'emails.rows'));
  truncateSync(rows, 0);
  expect((await copy.cli(['restore', folder, '--key', newKey])).stderr).toContain('emails.rows is damaged');
  copyFileSync(join(scratch, 'emails.rows'), rows);
  expect((await copy.cli(['user', 'list'])).stderr).toContain('A restore was cut short');
  const daily = join(scratch, 'daily');
  expect((await copy.cli(['restore', daily, '--key', key])).stderr).toContain('already holds another key');
  expect(await copy.cli(['restore', folder])).toMatchObject(SUCCESS);
  expect((await copy.cli(['restore', folder])).stderr).toContain('already an installation');

  writeFileSync(join(copy.settings.dataDir, 'postgres', 'old'), '');
  expect(await copy.cli(['database', 'upgrade', '--force'])).toMatchObject(SUCCESS);
  expect(existsSync(join(copy.settings.dataDir, 'postgres', 'old'))).toBe(false);
  await copy.start();
  expect(
    await (
      await copy.stores()
    ).database`update queue_batches set state = 'queued' where state = 'parked' returning 1`,
  ).toHaveLength(1);
  await copy.drained();
  const messages = await new TestUser(copy.url, ann.account, ann.password).messagesIn('inbox');
  expect(messages.map(String)).toEqual([expect.stringContaining('Secret'), expect.stringContaining('Parked')]);
}, 240_000);
