import { expect, onTestFinished, test, vi } from 'vitest';
import { keyRecord, mailFrom, signed, startSenders } from './senders.ts';

const FROM_THE_BANK = { ip: '192.0.2.1', sender: 'bounce@bank.test' };
const fromCeo = mailFrom('ceo@bank.test');

test('good mail passes everything, and the header says so', async () => {
  const { check } = await startSenders();

  expect(await check(await signed(fromCeo, 'bank.test'), FROM_THE_BANK)).toEqual({
    disposition: 'accept',
    spf: 'pass',
    dkim: 'pass',
    dmarc: 'pass',
    arc: 'none',
    spfDomain: 'bank.test',
    dkimDomains: ['bank.test'],
    fromDomain: 'bank.test',
    policy: 'reject',
    published: { domain: 'bank.test', record: 'v=DMARC1; p=reject', isSpfAligned: true, isDkimAligned: true },
    header: expect.stringMatching(
      /^Authentication-Results: mx.test;\s+spf=pass smtp.mailfrom=bounce@bank.test;\s+dkim=pass header.i=@bank.test .*;\s+dmarc=pass \(p=reject\) header.from=bank.test;\s+arc=none\r\n$/,
    ),
  });
});

test.each([
  ['p=reject', 'reject'],
  ['p=quarantine', 'quarantine'],
  ['p=none', 'accept'],
  ['p=reject; t=y', 'quarantine'],
  ['p=reject; pct=0', 'quarantine'],
  ['p=nonsense', 'accept'],
])('a forgery under "%s" means %s', async (tags, disposition) => {
  const { check, publish } = await startSenders();
  publish('_dmarc.bank.test', `v=DMARC1; ${tags}`);
  publish('far.test', 'v=spf1 +all');
  publish('s1._domainkey.far.test', keyRecord);

  expect(await check(await signed(fromCeo, 'far.test'))).toMatchObject({ spf: 'pass', dkim: 'pass', disposition });
});

test('the null sender is checked by its HELO name', async () => {
  const { check } = await startSenders();

  const verdict = await check(fromCeo, { ip: '192.0.2.1', sender: '', helo: 'bank.test' });

  expect(verdict).toMatchObject({ dmarc: 'pass', header: expect.stringContaining('spf=pass smtp.helo=bank.test') });
});

test.each([
  'x@far.test\r\nFrom: ceo@bank.test',
  'ceo@bank.test\r\nFROM : x@far.test',
  'x@far.test, ceo@bank.test',
  'Board: ceo@bank.test;',
  'ceo@BANK.test.',
  'ceo@branch.bank.test',
  'ceo@bank.test\r\njunk <x@far.test>',
  'ceo@bank.(comment)test',
  ...['\u200b', '\u200d', '\u00ad', '\u034f', '\u2060', '\x7f'].map((unseen) =>
    Buffer.from(`Ceo <ceo@ba${unseen}nk.test>`).toString('latin1'),
  ),
])('a forger gains nothing by From: %j', async (author) => {
  const { check } = await startSenders();

  expect((await check(mailFrom(author))).disposition).toBe('reject');
});

test('a second From above a signed one fails', async () => {
  const { check } = await startSenders();
  const text = await signed(mailFrom('clerk@bank.test'), 'bank.test');

  expect((await check(`From: ceo@bank.test\r\n${text}`)).disposition).toBe('reject');
});

test('a crowd of authors cannot hide the one with a policy', async () => {
  const { check } = await startSenders();
  const crowd = Array.from({ length: 10 }, (_, index) => `x@far${index}.test`);

  expect((await check(mailFrom([...crowd, 'ceo@bank.test'].join(', ')))).disposition).toBe('quarantine');
});

test('a From too long to be read in good time is in doubt', async () => {
  const { check } = await startSenders();

  expect((await check(mailFrom(`ceo@${'x.'.repeat(5000)}bank.test`))).disposition).toBe('quarantine');
});

test.each([
  `d=${'é'.repeat(600)}.test`,
  `d=a${' '.repeat(200)}b.test`,
  `z=${'x:'.repeat(300)}`,
  `z=${'x'.repeat(9000)}`,
])('an outlandish signature is passed over, and the one beside it counts (%#)', async (tag) => {
  const { check } = await startSenders();
  const outlandish = `DKIM-Signature: v=1; a=rsa-sha256; s=s1; h=from; bh=AAAA; b=AAAA; ${tag}\r\n`;

  const { header } = await check(outlandish + (await signed(fromCeo, 'bank.test')));
  expect(header.match(/dkim=\w+/g)).toEqual(['dkim=pass']);
});

test.each([
  '',
  'nobody',
  '<>',
  'a@one.test, b@two.test',
  'a@one.test\r\nFrom: b@two.test',
  '"ceo@bank.test" <x@far.test>',
])('without a policy, From: %j is accepted', async (author) => {
  const { check } = await startSenders();

  expect(await check(mailFrom(author))).toMatchObject({ dmarc: 'none', disposition: 'accept' });
});

test('when DNS fails for the key or the SPF record that would have passed, the sender tries again', async () => {
  const { check, dns } = await startSenders();
  dns.fail('s1._domainkey.bank.test', 'servfail');
  dns.fail('bank.test', 'servfail');

  expect(await check(await signed(fromCeo, 'bank.test'))).toMatchObject({
    dkim: 'temperror',
    disposition: 'try-later',
  });
  expect(await check(fromCeo, FROM_THE_BANK)).toMatchObject({ spf: 'temperror', disposition: 'try-later' });
});

test('when the policy cannot be looked up, the message is accepted as unauthenticated', async () => {
  const { check, dns } = await startSenders();
  dns.fail('_dmarc.bank.test', 'servfail');

  expect(await check(fromCeo)).toMatchObject({ dmarc: 'temperror', disposition: 'accept' });
});

test('slow DNS of a forger’s own is cut short, and does not save the forgery', async () => {
  const { check, dns } = await startSenders({ deadlineMs: 1000, lookupMs: 1500 });
  dns.fail('s1._domainkey.slow1.test', 'timeout');
  dns.fail('s1._domainkey.slow2.test', 'timeout');

  const verdict = await check(await signed(await signed(fromCeo, 'slow2.test'), 'slow1.test'));

  expect(verdict).toMatchObject({ dkim: 'temperror', disposition: 'reject' });
  expect(dns.questions).not.toContain('TXT s1._domainkey.slow2.test');
});

test('keys, SPF results and policies are kept as long as their records, and no longer', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const { check, publish } = await startSenders({ ttl: 300 });
  const text = await signed(fromCeo, 'bank.test');
  await check(text, FROM_THE_BANK);
  expect((await check(fromCeo, { ...FROM_THE_BANK, ip: '192.0.2.2' })).disposition).toBe('reject');

  publish('bank.test', 'v=spf1 -all');
  publish('s1._domainkey.bank.test', 'v=DKIM1; p=');
  publish('_dmarc.bank.test', 'v=DMARC1; p=quarantine');
  expect(await check(text, FROM_THE_BANK)).toMatchObject({ spf: 'pass', dkim: 'pass' });

  vi.setSystemTime(Date.now() + 300_000);
  expect(await check(text, FROM_THE_BANK)).toMatchObject({ spf: 'fail', dkim: 'neutral', disposition: 'quarantine' });
});

test('an SPF result that depends on the local part is not reused for another', async () => {
  const { check, dns, publish } = await startSenders({ ttl: 300 });
  publish('bank.test', 'v=spf1 exists:%{l}.staff.bank.test -all');
  dns.set('ann.staff.bank.test', 'A', ['127.0.0.2'], 300);

  expect((await check(fromCeo, { sender: 'ann@bank.test' })).spf).toBe('pass');
  expect((await check(fromCeo, { sender: 'eve@bank.test' })).spf).toBe('fail');
});
