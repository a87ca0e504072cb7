import { hash, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { setDefaultCACertificates } from 'node:tls';
import { mail } from '@postern/testkit';
import { generate } from 'selfsigned';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startSending } from './sending.ts';

let world;
let ann;
let publicCa;
let policyServer;
const policies = new Map();
const POLICY_DOMAINS = ['sts.test', 'testing.test', 'strict.test'];

async function certificate(names: string[], ca?) {
  const extensions = names.length
    ? [{ name: 'subjectAltName', altNames: names.map((value) => ({ type: 2, value })) }]
    : [{ name: 'basicConstraints', cA: true }];
  const subject = [{ name: 'commonName', value: names[0] ?? `CA ${Math.random()}` }];
  const pair = await generate(subject, { keyType: 'ec', algorithm: 'sha256', extensions, ca });
  return { key: pair.private, cert: ca ? `${pair.cert}\n${ca.cert}` : pair.cert };
}

/** A host with a certificate for its own name, or for `name`. */
async function secureHost({ ca, name, extensions = [] }: { ca?: object; name?: string; extensions?: string[] } = {}) {
  const named = world.far.deadDomain();
  const tls = await certificate([name ?? named.host], ca);
  return { ...named, tls, mx: await world.far.listen(named.address, { tls, extensions }) };
}

function publish(domain: string, mode: string, listed: string) {
  world.server.dns.set(`_mta-sts.${domain}`, 'TXT', ['v=STSv1; id=1']);
  world.server.dns.set(`mta-sts.${domain}`, 'A', ['127.0.0.1']);
  policies.set(`mta-sts.${domain}`, `version: STSv1\r\nmode: ${mode}\r\nmx: ${listed}\r\nmax_age: 86400\r\n`);
}

function pin({ domain, host }, usage: number, cert: string) {
  const key = new X509Certificate(cert).publicKey.export({ type: 'spki', format: 'der' });
  world.server.dns.vouchFor(domain);
  world.server.dns.set(`_${world.server.settings.mxPort}._tcp.${host}`, 'TLSA', [
    `${usage} 1 1 ${hash('sha256', key)}`,
  ]);
}

beforeAll(async () => {
  world = await startSending();
  ann = await world.addSender();
  publicCa = await certificate([]);
  setDefaultCACertificates([publicCa.cert]);
  const identity = await certificate(
    POLICY_DOMAINS.map((domain) => `mta-sts.${domain}`),
    publicCa,
  );
  policyServer = createServer(identity, (request, response) =>
    response.setHeader('content-type', 'text/plain').end(policies.get(request.headers.host?.split(':')[0])),
  );
  await once(policyServer.listen(world.server.settings.mtaStsPort, '127.0.0.1'), 'listening');
});
afterAll(async () => {
  policyServer?.close();
  await world?.close();
});

test('without a policy, any certificate will do, and a failed handshake falls back to plain text', async () => {
  const selfSigned = await secureHost();
  const broken = await world.far.domain({ tls: 'broken' });

  expect(await ann.send([`x@${selfSigned.domain}`, `x@${broken.domain}`])).toMatchObject([
    { state: 'sent', tls: 'TLSv1.3 unverified' },
    { state: 'sent', tls: null, attempts: 1 },
  ]);
  expect([selfSigned.mx.messages[0].isSecure, broken.mx.messages[0].isSecure]).toEqual([true, false]);
  expect(world.tlsOutcomes).toContainEqual(
    expect.objectContaining({ domain: broken.domain, result: 'validation-failure' }),
  );
});

test('MTA-STS passes over every host that is unlisted, plain, broken or untrusted, also once its record is gone', async () => {
  const { dns } = world.server;
  const bad = [
    await world.far.domain(),
    await world.far.domain({ tls: 'broken' }),
    await secureHost(),
    await secureHost({ ca: publicCa, name: 'other.test' }),
  ];
  const [unlisted, good] = [await secureHost({ ca: publicCa }), await secureHost({ ca: publicCa })];
  const point = (hosts) =>
    dns.set(
      'sts.test',
      'MX',
      hosts.map(({ host }, index) => `${index} ${host}`),
    );
  // Some write a name as in a zone file, with a final dot.
  publish('sts.test', 'enforce', [...bad.map(({ domain }) => `*.${domain}`), `${good.host}.`].join('\r\nmx: '));

  point([unlisted, ...bad, good]);
  expect(await ann.send('x@sts.test')).toMatchObject([{ state: 'sent', host: good.host, tls: 'TLSv1.3 verified' }]);
  expect(world.tlsOutcomes.filter(({ domain }) => domain === 'sts.test').map(({ result }) => result)).toEqual([
    'validation-failure',
    'starttls-not-supported',
    'validation-failure',
    'certificate-not-trusted',
    'certificate-host-mismatch',
    'success',
  ]);

  point(bad);
  dns.set('_mta-sts.sts.test', 'TXT', []);
  await world.advanceTo(0);
  await expect
    .poll(async () => (await ann.send('x@sts.test'))[0])
    .toMatchObject({ state: 'deferred', status: '4.7.5' });
  expect([unlisted, ...bad].flatMap(({ mx }) => mx.commands.filter((command) => command.startsWith('MAIL')))).toEqual(
    [],
  );

  const content = mail({ from: ann.address, headers: { 'TLS-Required': 'No' } });
  expect(await ann.send('postmaster@sts.test', { content })).toMatchObject([{ state: 'sent' }]);
});

test('a policy that is being tested is reported on, and stops nothing', async () => {
  const { host } = await secureHost();
  world.server.dns.set('testing.test', 'MX', [`10 ${host}`]);
  publish('testing.test', 'testing', host);

  expect(await ann.send('x@testing.test')).toMatchObject([{ state: 'sent' }]);
  expect(world.tlsOutcomes.at(-1)).toMatchObject({ policyType: 'sts', result: 'certificate-not-trusted' });
});

test('DANE takes the key or the authority that signed records name, and nothing else', async () => {
  const ownCa = await certificate([]);
  const [pinned, anchored, misnamed, wrong, unsigned] = [
    await secureHost({ name: 'any.test' }),
    await secureHost({ ca: ownCa }),
    await secureHost({ ca: ownCa, name: 'other.test' }),
    await secureHost({ ca: publicCa }),
    await secureHost(),
  ];
  const [plain, failing] = [await world.far.domain(), await secureHost()];
  pin(pinned, 3, pinned.tls.cert);
  for (const host of [anchored, misnamed]) pin(host, 2, ownCa.cert);
  for (const host of [wrong, plain, failing, { ...unsigned, domain: 'elsewhere.test' }]) pin(host, 3, pinned.tls.cert);
  world.server.dns.fail(`_${world.server.settings.mxPort}._tcp.${failing.host}`, 'servfail');

  const hosts = [pinned, anchored, misnamed, wrong, plain, failing, unsigned];
  const recipients = await ann.send(hosts.map(({ domain }) => `x@${domain}`));

  expect(recipients.map(({ state, status, tls }) => (state === 'sent' ? tls : status))).toEqual([
    'TLSv1.3 verified by DANE',
    'TLSv1.3 verified by DANE',
    '4.7.5',
    '4.7.5',
    '4.7.5',
    '4.4.3',
    'TLSv1.3 unverified',
  ]);
});

test('REQUIRETLS goes only to a vouched-for host that promises the same, and bounces without the body', async () => {
  const bea = await world.addSender();
  const promising = { ca: publicCa, extensions: ['REQUIRETLS'] };
  const [good, unvouched, silent] = [
    await secureHost(promising),
    await secureHost(promising),
    await secureHost({ ca: publicCa }),
  ];
  world.server.dns.set('strict.test', 'MX', [`10 ${good.host}`]);
  publish('strict.test', 'enforce', good.host);
  world.server.dns.vouchFor(silent.domain);

  const recipients = await bea.send(['x@strict.test', `x@${unvouched.domain}`, `x@${silent.domain}`], {
    options: { requireTls: true },
  });

  expect(recipients.map(({ status }) => status)).toEqual(['2.0.0', '5.7.10', '5.7.30']);
  expect(good.mx.messages[0].mail).toMatch(/ REQUIRETLS$/);
  const bounces = (await bea.inbox()).map(({ raw }) => raw).join('');
  expect(bounces).toContain('Status: 5.7.30');
  expect(bounces).not.toContain('Hello there.');
});

test('REQUIRETLS holds for what an alias forwards', async () => {
  const bea = await world.addSender();
  const { domain, mx } = await world.far.domain();
  await world.stores.directory.aliases.add('onward@example.test', [`x@${domain}`]);

  await bea.send('onward@example.test', { options: { requireTls: true } });

  await expect.poll(async () => (await bea.inbox()).map(({ raw }) => raw).join('')).toMatch(/Status: 5\.7\.[13]0/);
  expect(mx.messages).toEqual([]);
});
