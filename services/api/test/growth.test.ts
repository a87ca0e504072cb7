import { mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import { serverForFile, store } from './fixtures.ts';

const server = await serverForFile({ roles: ['api'] });
const TABLES = ['emails', 'memberships', 'threads', 'thread_links'];
const COUNT = 1000;
const PAGE = 20;

test('without statistics, the rows read grow with the emails touched and not with the mailbox', async () => {
  const { database } = await server.stores();
  for (const table of TABLES) await database`alter table ${database(table)} set (autovacuum_enabled = off)`;
  const ann = await server.addUser();
  const [inbox, archive] = [await ann.mailboxId('inbox'), await ann.mailboxId('archive')];
  const reply = (index) => ({
    raw: mail({ subject: `Topic ${index % 500}`, references: [`${index % 500}@far.test`] }),
  });
  for (let start = 0; start < COUNT; start += 100) {
    await store(
      server,
      ann,
      Array.from({ length: 100 }, (_, index) => reply(start + index)),
    );
  }

  for (let left = COUNT; left > 0; left -= PAGE) {
    const { ids } = await ann.call('Email/query', { filter: { inMailbox: inbox }, limit: PAGE });
    const { list } = await ann.call('Email/get', { ids, properties: ['threadId'] });
    await ann.call('Thread/get', { ids: list.map(({ threadId }) => threadId) });
    const update = Object.fromEntries(ids.map((id) => [id, { mailboxIds: { [archive]: true } }]));
    await ann.call('Email/set', { update });
  }
  const { ids } = await ann.call('Email/query', { filter: { inMailbox: archive } });
  const update = Object.fromEntries(ids.slice(1).map((id) => [id, { keywords: { $seen: true } }]));
  await ann.call('Email/set', { update: { ...update, [ids[0]]: { keywords: { $flagged: true } } } });
  const rare = [{ hasKeyword: '$flagged' }, { notKeyword: '$seen' }, { hasAttachment: true }, { minSize: 100_000 }];
  for (let round = 0; round < 10; round++) {
    const pages = rare.map((filter) => ann.call('Email/query', { filter, limit: 1, calculateTotal: true }));
    expect((await Promise.all(pages)).map(({ total }) => total)).toEqual([1, 1, 0, 0]);
  }
  expect((await ann.call('Email/set', { destroy: ids })).destroyed).toHaveLength(COUNT);

  await server.stop(); // Sessions report their counts as they end.
  const counts = await (
    await server.stores()
  ).database`
    select relname, seq_tup_read + idx_tup_fetch as read from pg_stat_user_tables where relname = any(${TABLES}::text[])`;
  for (const { relname, read } of counts) {
    expect(read, relname).toBeGreaterThan(COUNT / 4);
    expect(read, relname).toBeLessThan(15 * COUNT);
  }
});
