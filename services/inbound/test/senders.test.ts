import { generateKeyPairSync } from 'node:crypto';
import { mail, startServer } from '@postern/testkit';
import { dkimSign, dkimVerify } from 'mailauth';
import { afterAll, expect, test } from 'vitest';

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());

const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const keyRecord = `v=DKIM1; p=${publicKey.export({ type: 'spki', format: 'der' }).toString('base64')}`;
const publish = (name, text) => server.dns.set(name, 'TXT', [text]);

async function signed(raw, signingDomain) {
  const key = privateKey.export({ type: 'pkcs8', format: 'pem' });
  const { signatures } = await dkimSign(raw, { signatureData: [{ signingDomain, selector: 's1', privateKey: key }] });
  return signatures + raw;
}

async function inboxOf(user) {
  await server.drained();
  return (await user.messagesIn('inbox')).map(String);
}

test('signed mail from an international domain passes, and still verifies when it is downloaded', async () => {
  const ann = await server.addUser();
  publish('xn--grn-ioa.test', 'v=spf1 ip4:127.0.0.1 -all');
  publish('_dmarc.xn--grn-ioa.test', 'v=DMARC1; p=reject');
  publish('s1._domainkey.xn--grn-ioa.test', keyRecord);
  const raw = await signed(mail({ from: 'bob@grün.test' }), 'xn--grn-ioa.test');

  await server.smtp.send({ from: 'bob@grün.test', to: ann.address, raw });

  const [stored] = await inboxOf(ann);
  expect(stored).toMatch(/Authentication-Results: localhost;\s+spf=pass .*\s+dkim=pass .*\s+dmarc=pass .*\s+arc=none/);
  const { results } = await dkimVerify(stored, { resolver: () => Promise.resolve([[keyRecord]]) });
  expect(results[0].status.result).toBe('pass');
});

test('a forgery under p=reject is refused before the 250, and traced by its Message-ID', async () => {
  const ann = await server.addUser();
  publish('_dmarc.bank.test', 'v=DMARC1; p=reject');
  const raw = mail({ from: 'ceo@bank.test', messageId: 'forged@bank.test' });

  expect(await server.smtp.offer({ to: ann.address, raw })).toMatch(/^550 5\.7\.1 .*DMARC policy of bank\.test/);
  expect(await server.smtp.offer({ to: ann.address, raw: `From: x@far.test\r\n${raw}` })).toMatch(/^550 5\.7\.1 /);

  const { trace } = await server.stores();
  await expect.poll(() => trace.find(['forged@bank.test'], 1)).toMatchObject([{ kind: 'refused', to: [ann.address] }]);
  expect(await inboxOf(ann)).toEqual([]);
});

test('a forgery under p=quarantine goes to Junk', async () => {
  const ann = await server.addUser();
  publish('_dmarc.shop.test', 'v=DMARC1; p=quarantine');

  await server.deliver(ann, mail({ from: 'sales@shop.test', subject: 'Doubtful' }));

  expect(await ann.subjectsIn('junk')).toEqual(['Doubtful']);
  expect(await ann.subjectsIn('inbox')).toEqual([]);
});

test('mail whose key cannot be looked up is deferred, and arrives once DNS is back', async () => {
  const ann = await server.addUser();
  publish('_dmarc.flaky.test', 'v=DMARC1; p=reject');
  server.dns.fail('s1._domainkey.flaky.test', 'servfail');
  const envelope = { to: ann.address, raw: await signed(mail({ from: 'bob@flaky.test' }), 'flaky.test') };

  expect(await server.smtp.offer(envelope)).toMatch(/^451 4\.4\.3 /);
  publish('s1._domainkey.flaky.test', keyRecord);
  await server.smtp.send(envelope);

  expect(await inboxOf(ann)).toEqual([expect.stringContaining('dmarc=pass')]);
});

test('mail arrives when DNS fails for everything about its sender', async () => {
  const ann = await server.addUser();
  server.dns.fail('down.test', 'servfail');
  server.dns.fail('_dmarc.down.test', 'servfail');

  await server.smtp.send({ from: 'bob@down.test', to: ann.address, raw: mail({ from: 'bob@down.test' }) });

  expect(await inboxOf(ann)).toEqual([expect.stringMatching(/spf=temperror.*dmarc=temperror/s)]);
});

test('a bounce is accepted, with SPF on the HELO name', async () => {
  const ann = await server.addUser();
  publish('mx.far.test', 'v=spf1 ip4:127.0.0.1 -all');

  await server.smtp.send({ from: '', to: ann.address, raw: mail() });

  expect(await inboxOf(ann)).toEqual([expect.stringMatching(/Return-Path: <>\r\n.*spf=pass smtp.helo=mx.far.test/s)]);
});

test('results forged in our name are removed, and those of other servers stay', async () => {
  const ann = await server.addUser();
  const honest = `Authentication-Results: relay.test; spf=pass\r\n${mail()}`;

  await server.deliver(ann, `AUTHENTICATION-RESULTS: (hi)\r\n "LocalHost"; dkim=pass\r\n${honest}`);

  const [stored] = await inboxOf(ann);
  expect(stored).not.toContain('dkim=pass');
  expect(stored.endsWith(`+0000\r\n${honest}`)).toBe(true);
});
