import { once } from 'node:events';
import { createServer } from 'node:http';
import { createResolver } from '@postern/dns';
import { startDns } from '@postern/testkit';
import { afterAll, expect, test } from 'vitest';
import { isPublicAddress, Targets } from '../src/index.ts';

const zone = await startDns();
const dns = createResolver({ servers: [zone.address] });
const guarded = new Targets({ dns, settings: { allowPrivateTargets: false } });
const lenient = new Targets({ dns, settings: { allowPrivateTargets: true } });
zone.set('site.test', 'A', ['127.0.0.1']);

let connections = 0;
const site = createServer((request, response) => {
  const url = new URL(request.url, 'http://site.test');
  if (url.pathname === '/go') response.writeHead(302, { location: url.searchParams.get('to') ?? '/go' }).end();
  else if (url.pathname === '/long') response.end('x'.repeat(5000));
  else if (url.pathname === '/stall') response.write('x');
  else response.end(`${request.method} ${request.headers.host}`);
}).on('connection', () => connections++);
await once(site.listen(0, '127.0.0.1'), 'listening');
const { port } = site.address();
const base = `http://site.test:${port}`;

afterAll(async () => {
  site.close().closeAllConnections();
  await zone[Symbol.asyncDispose]();
});

test('addresses that reach this machine or its networks are not public', () => {
  const special = `0.0.0.0 127.8.0.1 10.1.2.3 172.31.255.255 192.168.0.1 169.254.7.7 100.64.0.1 224.0.0.1 255.255.255.255
    :: ::1 fe80::1 fe80::1%eth0 fd00::1 ff02::1 ::ffff:127.0.0.1 ::ffff:7f00:1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1
    2002:7f00:1:: 2001::1 2001:db8::1 0177.0.0.1 localhost`;
  expect(special.split(/\s+/).filter(isPublicAddress)).toEqual([]);

  const ordinary = ['11.0.0.1', '172.32.0.1', '100.128.0.1', '2a00:1::1', '2001:200::1', '64:ff9b::11.0.0.1'];
  expect(ordinary.filter(isPublicAddress)).toEqual(ordinary);
});

test('a loopback server is never contacted, however it is spelt', async () => {
  const before = connections;
  for (const host of ['site.test', '127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]']) {
    await expect(guarded.request(`http://${host}:${port}/`)).rejects.toMatchObject({ code: 'privateTarget' });
  }
  expect(connections).toBe(before);
});

test('a name gives only its public addresses, and a DNS failure is told from no address', async () => {
  zone.set('mixed.test', 'A', ['10.0.0.1', '11.0.0.1']);
  zone.fail('broken.test', 'servfail');

  expect(await guarded.addressesOf('mixed.test')).toEqual(['11.0.0.1']);
  await expect(guarded.addressesOf('broken.test')).rejects.toMatchObject({ code: 'dnsFailure', isTransient: true });
  await expect(guarded.addressesOf('absent.test')).rejects.toMatchObject({ code: 'noAddress', isTransient: false });
});

test('a request goes to the resolved address under its own name', async () => {
  const { status, body } = await lenient.request(base, { method: 'POST', body: 'hello' });
  expect([status, String(body)]).toEqual([200, `POST site.test:${port}`]);
});

test('redirects are followed only when asked for, and each passes the guard', async () => {
  expect((await lenient.request(`${base}/go?to=/`)).status).toBe(302);
  expect((await lenient.request(`${base}/go?to=/`, { maxRedirects: 1 })).status).toBe(200);

  const following = (query) => lenient.request(`${base}/go${query}`, { maxRedirects: 2 });
  await expect(following('')).rejects.toMatchObject({ code: 'tooManyRedirects' });
  await expect(following('?to=ftp://site.test/')).rejects.toMatchObject({ code: 'badUrl' });
  await expect(following('?to=http://absent.test/')).rejects.toMatchObject({ code: 'noAddress' });
});

test('a response is bounded in size and time', async () => {
  await expect(lenient.request(`${base}/long`, { maxBytes: 4999 })).rejects.toMatchObject({ code: 'tooLarge' });
  await expect(lenient.request(`${base}/stall`, { timeoutMs: 100 })).rejects.toMatchObject({ code: 'timeout' });
  expect((await lenient.request(`${base}/stall`, { maxBytes: 0 })).status).toBe(200);
});
