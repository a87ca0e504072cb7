import { generateKeyPairSync } from 'node:crypto';
import * as fc from 'fast-check';
import { sealMessage } from 'mailauth';
import { expect, test } from 'vitest';
import { mailFrom, privateKey, signed, startSenders } from './senders.ts';

const CANONICALIZATIONS = ['relaxed/relaxed', 'simple/simple', 'relaxed/simple', 'simple/relaxed'];

test('any body verifies in every canonicalization, and not once it is changed', async () => {
  const { check } = await startSenders({ ttl: 300 });
  const bodies = fc.string({ unit: fc.constantFrom('a', ' ', '\t', '\r\n', '\n', '\r', '\xa0'), maxLength: 12 });
  const property = fc.asyncProperty(bodies, fc.constantFrom(...CANONICALIZATIONS), async (body, canonicalization) => {
    const text = await signed(mailFrom('a@bank.test', body && `${body}\r\n`), 'bank.test', { canonicalization });
    expect((await check(text)).dkim).toBe('pass');
    expect((await check(`${text}x\r\n`)).dkim).not.toBe('pass');
  });
  await fc.assert(property, { seed: 6376, numRuns: 400 });
});

test.each(CANONICALIZATIONS)('a large body, and bare line feeds, verify as %s', async (canonicalization) => {
  const { check } = await startSenders();
  const body = `${'word \t word  \r\n\r\n'.repeat(60_000)}${'QUJD\r\n'.repeat(30_000)}${' \r\n'.repeat(50_000)}`;
  const text = await signed(mailFrom('a@bank.test', body), 'bank.test', { canonicalization });

  expect((await check(text)).dkim).toBe('pass');
  expect((await check(text.replaceAll('\r\n', '\n'))).dkim).toBe('pass');
});

test('a changed header fails, also when the change hides on a line that is no field', async () => {
  const { check } = await startSenders();
  const text = await signed(mailFrom('a@bank.test'), 'bank.test');

  expect((await check(text.replace('Subject: Hi', 'Subject: Pay'))).dkim).toBe('fail');
  expect((await check(text.replace('Subject: Hi', 'Subject: Hi\r\n\xc2\xa0pay now'))).dkim).toBe('fail');
});

test('an rsa-sha1 signature proves nothing', async () => {
  const { check } = await startSenders();
  const text = await signed(mailFrom('a@bank.test'), 'bank.test', { algorithm: 'rsa-sha1' });
  expect(await check(text)).toMatchObject({ dkim: 'policy', dmarc: 'fail' });
});

test('an Ed25519 signature passes beside a broken one', async () => {
  const { check, publish } = await startSenders();
  const pair = generateKeyPairSync('ed25519');
  const publicKey = pair.publicKey.export({ type: 'spki', format: 'der' }).subarray(-32);
  publish('ed._domainkey.bank.test', `v=DKIM1; k=ed25519; p=${publicKey.toString('base64')}`);
  const key = pair.privateKey.export({ type: 'pkcs8', format: 'pem' });
  const good = await signed(mailFrom('a@bank.test'), 'bank.test', { selector: 'ed', privateKey: key });

  const verdict = await check(await signed(good, 'keyless.test'));

  expect(verdict).toMatchObject({ dkim: 'pass', dkimDomains: ['bank.test'], dmarc: 'pass' });
});

test('a signature over part of the body says so', async () => {
  const { check } = await startSenders();
  const text = await signed(mailFrom('a@bank.test', 'Hello\r\n'), 'bank.test', { maxBodyLength: 7 });

  expect((await check(`${text}Footer\r\n`)).header).toContain('dkim=pass (undersized signature: 8 bytes unsigned)');
});

test.each(['', 'Hello  there\r\n'])('signatures over different lengths of the body %j all verify', async (body) => {
  const { check } = await startSenders();
  let text = mailFrom('a@bank.test', body);
  for (const maxBodyLength of [0, 5, undefined]) text = await signed(text, 'bank.test', { maxBodyLength });

  expect((await check(text)).header.match(/dkim=\w+/g)).toEqual(['dkim=pass', 'dkim=pass', 'dkim=pass']);
});

test('an ARC chain is verified, and does not overrule a policy', async () => {
  const { check, dns } = await startSenders();
  const text = mailFrom('a@bank.test');
  const seal = {
    signingDomain: 'bank.test',
    selector: 's1',
    privateKey,
    cv: 'none',
    authResults: 'list.test; dmarc=pass',
  };
  const sealed = String(await sealMessage(text, seal)) + text;

  expect(await check(sealed)).toMatchObject({ arc: 'pass', disposition: 'reject' });
  expect((await check(`${sealed}More\r\n`)).arc).toBe('fail');
  expect((await check(sealed.replace('dmarc=pass', 'dmarc=none'))).arc).toBe('fail');
  expect((await check(`ARC-Seal: i=2; cv=pass\r\n${text}`)).arc).toBe('fail');

  // A rejection that nobody handles fails the run.
  dns.fail('gone._domainkey.bank.test', 'servfail');
  for (const selector of ['gone', 'unknown']) {
    expect((await check(sealed.replace(/(ARC-Seal:.*?\bs=)s1/s, `$1${selector}`))).arc).toBe('fail');
  }
});

test('nothing in a message makes the check throw, or breaks out of our header', async () => {
  const { check } = await startSenders({ ttl: 300 });
  const original = await signed(mailFrom('a@bank.test'), 'bank.test');
  const pieces = fc.constantFrom(
    '',
    '\0',
    '\xff',
    '\r\n',
    '\r',
    ';',
    '=',
    '"',
    '(',
    '@',
    ' l=-1;',
    ' t=1e99;',
    ' h=;',
    'x'.repeat(2000),
  );
  const edits = fc.array(fc.tuple(fc.nat(original.length), fc.nat(5), pieces), { maxLength: 4 });
  const property = fc.asyncProperty(edits, async (list) => {
    const text = list.reduce((sofar, [at, cut, piece]) => sofar.slice(0, at) + piece + sofar.slice(at + cut), original);
    const { header } = await check(text);
    expect(header).toMatch(/^Authentication-Results: mx\.test;(\r\n[\t ][^\r\n\0]{1,997})+\r\n$/);
  });
  await fc.assert(property, { seed: 8601, numRuns: 1000 });
});
