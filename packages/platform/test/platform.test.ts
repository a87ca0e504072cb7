import { readFileSync } from 'node:fs';
import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from 'vitest';
import {
  Budget,
  canonicalAddress,
  groupCommit,
  MasterKey,
  MemoryBudget,
  parseSize,
  readSettings,
  SETTING_NAMES,
  splitHostList,
} from '../src/index.ts';

test.each([
  ['POSTERN_SMTP_PORT', 'smtp', 'port number'],
  ['POSTERN_HTTP_PORT', '70000', 'port number'],
  ['POSTERN_LISTEN', 'everywhere', 'IP address'],
  ['POSTERN_HOSTNAME', 'mail example org', 'DNS name'],
  ['POSTERN_REDIS_URL', 'localhost:6379', 'redis://'],
  ['POSTERN_S3_URL', 'https://key:secret@s3.test', 'bucket'],
  ['POSTERN_S3_URL', 'https://key:secret@s3.test:9000,/mail', 'bucket'],
  ['POSTERN_REDIS_URL', 'redis://first,second', 'sentinel'],
  ['POSTERN_REDIS_URL', 'redis+sentinel://first,second', 'third/name'],
  ['POSTERN_DNS_SERVERS', 'dns.test', '127.0.0.1:53'],
  ['POSTERN_DEFAULT_QUOTA', 'lots', '15GB'],
  ['POSTERN_DEFAULT_QUOTA', '0GB', '15GB'],
  ['POSTERN_DEFAULT_QUOTA', '20', '15GB'],
])('%s=%s is refused with its name and the cure', (name, value, cure) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} is not valid.*${cure}`));
});

test('a list of hosts shares its password and path, and for the database needs Valkey', () => {
  expect(splitHostList('https://key:a,b@first:9000,[::1]/mail?region=x,y')).toEqual([
    'https://key:a,b@first:9000/mail?region=x,y',
    'https://key:a,b@[::1]/mail?region=x,y',
  ]);
  expect(() => readSettings({ POSTERN_DATABASE_URL: 'postgres://first,second/mail' })).toThrow('POSTERN_REDIS_URL');
});

test('by default the server is local and listens on loopback', () => {
  expect(readSettings({ POSTERN_HOSTNAME: '' })).toMatchObject({
    isLocal: true,
    listen: '127.0.0.1',
    defaultQuota: 15 * 2 ** 30,
  });
});

test('every setting is documented', () => {
  const manual = readFileSync(new URL('../../../docs/settings.md', import.meta.url), 'utf8');
  expect(SETTING_NAMES.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test.each([
  ['Ann@MAIL.test', 'ann@mail.test'],
  ['ann@grün.test', 'ann@xn--grn-ioa.test'],
  ['ann@straße.test.', 'ann@xn--strae-oqa.test'],
  ['"Ann"@mail.test', 'ann@mail.test'],
  ['ann@mail.test/x', null],
  ['a\0n@mail.test', null],
  ['@mail.test', null],
])('%j is compared as %s', (given, canonical) => {
  expect(canonicalAddress(given)).toBe(canonical);
});

test('sizes are read as people write them', () => {
  expect(['0', '2k', '1.5 MB', '1GiB', '', '-1', '1,5GB'].map(parseSize)).toEqual([
    0,
    2048,
    1_572_864,
    2 ** 30,
    null,
    null,
    null,
  ]);
});

test('what arrives during a commit forms the next, and a failure reaches only its group', async () => {
  const groups = [];
  const first = Promise.withResolvers();
  const commit = groupCommit((items) => (groups.push(items) === 1 ? first.promise : Promise.resolve()), {
    maxItems: 2,
  });

  const outcomes = [commit('a')];
  await tick();
  outcomes.push(commit('b'), commit('c'), commit('d'));
  first.reject(new Error('disk'));

  expect((await Promise.allSettled(outcomes)).map(({ status }) => status)).toEqual([
    'rejected',
    'fulfilled',
    'fulfilled',
    'fulfilled',
  ]);
  expect(groups).toEqual([['a'], ['b', 'c'], ['d']]);
});

test('work larger than the memory budget runs alone', async () => {
  const budget = new MemoryBudget(10);
  const seen = [];
  let held = 0;
  const hold = (bytes) =>
    budget.spend(bytes, async () => {
      seen.push((held += bytes));
      await tick();
      held -= bytes;
    });

  await Promise.all([4, 4, 50, 4].map(hold));

  expect(seen).toEqual([4, 8, 50, 4]);
});

test('a wrapped key opens only under its master key', () => {
  const [ours, theirs] = ['ours', 'theirs'].map((secret) => new MasterKey(Buffer.from(secret)));
  const wrapped = ours.wrap(Buffer.from('key'));

  expect(ours.unwrap(wrapped).toString()).toBe('key');
  expect(() => theirs.unwrap(wrapped)).toThrow(/authenticate/);
});

test('work that waits too long for its turn is refused as an outage, and the next still runs', async () => {
  const budget = new Budget(1, { store: 'database', ms: 5 });
  const first = Promise.withResolvers();
  const running = budget.spend(1, () => first.promise);

  await expect(budget.spend(1, async () => 'late')).rejects.toMatchObject({ code: 'storeUnavailable' });
  first.resolve('first');

  expect([await running, await budget.spend(1, async () => 'next')]).toEqual(['first', 'next']);
});
