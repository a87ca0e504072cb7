import { freePort, startPostgres } from '@postern/testkit';
import { afterAll, expect, test } from 'vitest';
import { isOutage, openDatabase, transact } from '../src/index.ts';

const postgres = await startPostgres();
const database = openDatabase(postgres.url);
afterAll(async () => {
  await database.end({ timeout: 0 });
  await postgres[Symbol.asyncDispose]();
});

async function waitForStandbys(names) {
  await database.unsafe(`alter system set synchronous_standby_names = '${names}'`);
  await database`select pg_reload_conf()`;
}

test('a list of hosts whose primary replicates asynchronously is not used', async () => {
  const cluster = openDatabase(postgres.url.replace('@', `@127.0.0.1:${await freePort()},`));
  const failure = await cluster`select 1`.catch((error) => error);
  await cluster.end({ timeout: 0 });

  expect(failure.message).toMatch(/ECONNREFUSED.*has no synchronous_standby_names/);
  expect(isOutage(failure)).toBe(true);
});

test('a commit whose wait for a standby is cancelled is visible, but is never confirmed', async () => {
  await database`create table parcels (id int)`;
  await waitForStandbys('absent');
  const waiting = () => database`select pid from pg_stat_activity where wait_event = 'SyncRep'`;
  let isConfirmed = true;
  // The server takes up the setting in its own time.
  let commit;
  await expect
    .poll(() => {
      if (isConfirmed) {
        isConfirmed = false;
        commit = transact(database, (sql) => sql`insert into parcels values (1)`).then(
          () => (isConfirmed = true),
          (error) => error,
        );
      }
      return waiting();
    })
    .toHaveLength(1);
  const countParcels = async () => (await database`select from parcels`).length;
  const before = await countParcels();

  await database`select pg_cancel_backend(${(await waiting())[0].pid}::int)`;

  expect(await commit).toMatchObject({ code: 'storeUnavailable', message: expect.stringContaining('cancelled') });
  expect(await countParcels()).toBe(before + 1);
});
