import { startDns } from '@postern/testkit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createResolver } from '../src/index.ts';

function controlClock() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  return (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);
}

test.each([
  ['A', ['192.0.2.1', '192.0.2.2'], ['192.0.2.1', '192.0.2.2']],
  ['AAAA', ['2001:db8::1'], ['2001:db8::1']],
  ['CNAME', ['other.test'], ['other.test']],
  ['PTR', ['mx.far.test'], ['mx.far.test']],
  ['MX', ['10 mx.far.test'], [{ priority: 10, exchange: 'mx.far.test' }]],
  ['MX', ['0 .'], [{ priority: 0, exchange: '' }]],
  ['TXT', ['x'.repeat(300)], [['x'.repeat(255), 'x'.repeat(45)]]],
])('%s records are found', async (type, values, records) => {
  await using dns = await startDns();
  dns.set('far.test', type, values);

  const answer = await createResolver({ servers: [dns.address] }).lookup('FAR.test.', type);

  expect(answer).toMatchObject({ nameExists: true, records });
});

test('no such name, no such record and no answer are three different things', async () => {
  await using dns = await startDns();
  dns.set('far.test', 'A', ['192.0.2.1']);
  dns.fail('broken.test', 'servfail');
  dns.fail('silent.test', 'timeout');
  const resolver = createResolver({ servers: [dns.address] });
  const impatient = createResolver({ servers: [dns.address], deadlineMs: 30 });

  expect(await resolver.lookup('nobody.test', 'MX')).toMatchObject({ nameExists: false, records: [] });
  expect(await resolver.lookup('far.test', 'MX')).toMatchObject({ nameExists: true, records: [] });
  await expect(resolver.lookup('broken.test', 'MX')).rejects.toMatchObject({ name: 'DnsFailure', code: 'ESERVFAIL' });
  await expect(impatient.lookup('silent.test', 'MX')).rejects.toMatchObject({ name: 'DnsFailure', code: 'ETIMEOUT' });

  dns.set('broken.test', 'MX', ['1 far.test']);
  expect((await resolver.lookup('broken.test', 'MX')).records).toHaveLength(1);
});

test('an answer, also a negative one, is kept for its TTL and no longer', async () => {
  await using dns = await startDns({ negativeTtl: 60 });
  const pass = controlClock();
  const resolver = createResolver({ servers: [dns.address] });
  const addresses = async () => (await resolver.lookup('far.test', 'A')).records;

  await addresses();
  dns.set('far.test', 'A', ['192.0.2.1'], 300);
  pass(59);
  expect(await addresses()).toEqual([]);
  pass(1);
  expect(await addresses()).toEqual(['192.0.2.1']);

  dns.set('far.test', 'A', ['192.0.2.2']);
  pass(299);
  expect(await addresses()).toEqual(['192.0.2.1']);
  pass(1);
  expect(await addresses()).toEqual(['192.0.2.2']);
});

test('an alias is followed, and its TTL counts too', async () => {
  await using dns = await startDns();
  controlClock();
  dns.set('s1._domainkey.far.test', 'CNAME', ['key.provider.test'], 10);
  dns.set('key.provider.test', 'TXT', ['v=DKIM1'], 300);

  const answer = await createResolver({ servers: [dns.address] }).lookup('s1._domainkey.far.test', 'TXT');

  expect(answer).toEqual({ nameExists: true, records: [['v=DKIM1']], expiresAt: Date.now() + 10_000 });
});

test('callers who ask at the same time share one question', async () => {
  await using dns = await startDns();
  const resolver = createResolver({ servers: [dns.address] });

  await Promise.all(['grün.test', 'GRÜN.test', 'xn--grn-ioa.test'].map((name) => resolver.lookup(name, 'TXT')));

  expect(dns.questions).toEqual(['TXT xn--grn-ioa.test']);
});

test('an answer too long for UDP comes by TCP', async () => {
  await using dns = await startDns();
  dns.set(
    'far.test',
    'TXT',
    Array.from({ length: 30 }, (_, index) => String(index).repeat(100)),
  );

  const answer = await createResolver({ servers: [dns.address] }).lookup('far.test', 'TXT');

  expect(answer.records).toHaveLength(30);
});

test('the second server answers when the first fails', async () => {
  await using first = await startDns();
  await using second = await startDns();
  first.fail('far.test', 'servfail');
  second.set('far.test', 'A', ['192.0.2.1']);

  const answer = await createResolver({ servers: [first.address, second.address] }).lookup('far.test', 'A');

  expect(answer.records).toEqual(['192.0.2.1']);
});

test('skipped and impossible names do not exist, and nobody is asked', async () => {
  await using dns = await startDns();
  const resolver = createResolver({ servers: [dns.address], skipTestNames: true });

  for (const name of ['far.test', '_dmarc.TEST', '', 'a..example', `${'a'.repeat(64)}.example`]) {
    expect((await resolver.lookup(name, 'TXT')).nameExists).toBe(false);
  }
  await resolver.lookup('latest.example', 'TXT');
  expect(dns.questions).toEqual(['TXT latest.example']);
});
