import { spawn } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { get } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { connect } from 'node:tls';
import { loadCertificate } from '@postern/platform';
import { converse, FarWorld, freePort, mail, PUBLIC, TestServer } from '@postern/testkit';
import { expect, onTestFinished, test } from 'vitest';

const HOST = 'mail.corp.test';

async function certificateAt(port) {
  const socket = connect({ port, host: '127.0.0.1', servername: HOST, rejectUnauthorized: false });
  await once(socket, 'secureConnect');
  const certificate = socket.getPeerX509Certificate();
  socket.destroy();
  return certificate;
}

async function fetchPolicy({ settings }, host) {
  const options = {
    host: '127.0.0.1',
    port: settings.httpPort,
    path: '/.well-known/mta-sts.txt',
    headers: { host },
    rejectUnauthorized: false,
  };
  const [response] = await once(get(options), 'response');
  return `${response.statusCode} ${await text(response)}`;
}

/** Let's Encrypt's test authority, on loopback, validating against the server's own port and DNS. */
async function startPebble({ settings: { dataDir, httpPort }, dns }) {
  await loadCertificate({ dataDir, hostname: 'localhost' });
  const [pem, config, port] = [join(dataDir, 'tls/localhost.pem'), join(dataDir, 'pebble.json'), await freePort()];
  const pebble = { listenAddress: `127.0.0.1:${port}`, certificate: pem, privateKey: pem, tlsPort: httpPort, httpPort };
  await writeFile(config, JSON.stringify({ pebble }));
  const child = spawn('pebble', ['-config', config, '-dnsserver', dns.address], {
    env: { PATH: process.env.PATH, PEBBLE_VA_NOSLEEP: '1' },
  });
  onTestFinished(() => void child.kill());
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  await expect.poll(() => output).toContain('ACME directory available');
  return { POSTERN_ACME_URL: `https://localhost:${port}/dir`, NODE_EXTRA_CA_CERTS: pem };
}

test('an operator who does what doctor says ends with an ACME certificate and a clean bill', async () => {
  await using server = await TestServer.create({ POSTERN_HOSTNAME: HOST });
  // How full this machine's disk is, is not the test's business.
  const findings = async () =>
    JSON.parse((await server.cli(['doctor', '--json'])).stdout).filter(({ subject }) => subject !== 'Disk');
  const faults = async () => (await findings()).filter(({ level }) => level === 'error');
  await (await server.stores()).directory.domains.add('corp.test');
  server.dns.set(HOST, 'A', ['127.0.0.1']);
  server.dns.set('corp.test', 'MX', ['10 old.far.test']);

  expect((await faults()).map(({ advice }) => advice)).toEqual([
    expect.stringMatching(/self-signed.*POSTERN_ACME_EMAIL/),
    expect.stringMatching(/not set.*set it to mail.corp.test/),
    'Mail goes first to old.far.test. Publish: corp.test. IN MX 10 mail.corp.test.',
    expect.stringMatching(/spf=none.*Publish: corp.test. IN TXT "v=spf1 /),
    expect.stringMatching(/_domainkey.corp.test. IN TXT "v=DKIM1; .{246}" "/),
    expect.stringMatching(/Publish: _dmarc.corp.test/),
  ]);

  for (const { name, type, value } of JSON.parse((await server.cli(['domain', 'dns', 'corp.test', '--json'])).stdout)) {
    if (type === 'CNAME') server.dns.set(name, 'A', ['127.0.0.1']);
    else server.dns.set(name, type, [value]);
  }
  server.dns.set('1.0.0.127.in-addr.arpa', 'PTR', [HOST]);
  Object.assign(server.env, await startPebble(server), { POSTERN_ACME_EMAIL: 'postmaster@corp.test' });
  await server.start();

  await expect
    .poll(async () => (await certificateAt(server.settings.httpPort)).issuer, { interval: 500 })
    .toContain('Pebble');
  expect((await certificateAt(server.settings.httpPort)).checkHost('mta-sts.corp.test')).toBeDefined();
  expect((await findings()).filter(({ level }) => level !== 'ok')).toMatchObject([{ subject: 'Reachability' }]);
  expect(await fetchPolicy(server, 'mta-sts.corp.test')).toMatch(
    /^200 version: STSv1\r\nmode: testing\r\nmx: mail.corp.test\r\n/,
  );
  expect(await fetchPolicy(server, 'mta-sts.far.test')).toMatch(/^404/);

  // As when the operator leaves an authority's staging service for its real one.
  const { issuer } = await certificateAt(server.settings.httpPort);
  await server.stop();
  Object.assign(server.env, await startPebble(server));
  await server.start();
  await expect
    .poll(async () => (await certificateAt(server.settings.httpPort)).issuer, { interval: 500 })
    .not.toBe(issuer);
});

test('a renewed certificate file is served without a restart, and a half-written one is not', async () => {
  await using server = await TestServer.create();
  const { dataDir, httpPort } = server.settings;
  const file = (server.env.POSTERN_TLS_CERT_FILE = join(dataDir, 'ours.pem'));
  const [first, second] = await Promise.all(
    ['first.test', 'second.test'].map(async (hostname) => (await loadCertificate({ dataDir, hostname })).current.cert),
  );
  await writeFile(file, first);
  await server.start();

  await writeFile(file, new X509Certificate(second).toString());
  await expect.poll(() => server.output).toContain('POSTERN_TLS_CERT_FILE');
  expect((await certificateAt(httpPort)).subject).toBe('CN=first.test');

  await writeFile(file, second);
  await expect.poll(async () => (await certificateAt(httpPort)).subject).toBe('CN=second.test');
});

test('a day of DMARC and TLS results is reported to those who asked, and such reports are summed up', async () => {
  await using server = await TestServer.create({ ...PUBLIC, POSTERN_SEND_REPORTS: 'true' });
  await using world = new FarWorld(server);
  const { key, cert } = (await loadCertificate({ dataDir: server.settings.dataDir, hostname: 'far.test' })).current;
  const { domain, mx } = await world.domain({ tls: { key, cert } });
  const asked = `mailto:postmaster@example.test,mailto:reports@${domain}`;
  server.dns.set(domain, 'TXT', ['v=spf1 ip4:127.0.0.1 -all']);
  server.dns.set(`_dmarc.${domain}`, 'TXT', [`v=DMARC1; p=reject; rua=${asked}!10m, mailto:x@unwilling.test`]);
  server.dns.set(`${domain}._report._dmarc.example.test`, 'TXT', ['v=DMARC1']);
  server.dns.set(`_smtp._tls.${domain}`, 'TXT', [`v=TLSRPTv1; rua=${asked}`]);
  const stores = await server.stores();
  await stores.directory.domains.add('example.test');
  const { account, address } = await server.addUser();
  await server.start({ roles: ['inbound', 'delivery', 'outbound'] });
  {
    using conversation = await converse(server.smtp.port);
    for (const from of [`a@${domain}`, `b@${domain}`, 'forger@else.test'])
      await conversation.send({ from, to: 'postmaster', raw: mail({ from: `a@${domain}` }) });
  }
  const content = Buffer.from(mail({ from: address }));
  await stores.outbox.submit(account, { sender: address, recipients: [{ address: `desk@${domain}` }], content });
  await expect.poll(() => mx.messages).toMatchObject([{ isSecure: true }]);
  await server.stop();
  const { database } = await server.stores();
  await database`update report_tallies set day = day - 2`;
  await server.start({ roles: ['delivery', 'outbound', 'publish'] });

  await expect.poll(() => mx.messages).toHaveLength(3);
  const reports = mx.messages.slice(1).map(({ raw }) => String(raw));
  for (const report of reports) {
    expect(report).toMatch(/^DKIM-Signature: [^]*\bd=example\.test;/m);
    expect(report).toContain(`To: postmaster@example.test, reports@${domain}\r\n`);
  }
  expect(reports).toContainEqual(expect.stringContaining(`TLS-Report-Domain: ${domain}`));
  const summary = async () => JSON.parse((await server.cli(['reports', '--json'])).stdout);
  await expect.poll(summary).toEqual({
    reports: 2,
    unreadable: [],
    lines: expect.arrayContaining([
      { kind: 'dmarc', domain, source: '127.0.0.1', passed: 2, failed: 1, notes: ['policy reject'] },
      { kind: 'tls', domain, source: 'example.test', passed: 1, failed: 0, notes: [] },
    ]),
  });
});
