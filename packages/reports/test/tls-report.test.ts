import { gzipSync } from 'node:zlib';
import { createResolver } from '@postern/dns';
import { startDns } from '@postern/testkit';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readReport } from '../src/read-report.ts';
import { tlsReport } from '../src/tls-report.ts';

test('a TLS report names its destinations, and reads back plain, gzipped or zipped', async () => {
  await using dns = await startDns();
  dns.set('_smtp._tls.far.test', 'TXT', ['v=TLSRPTv1; rua=mailto:tls@far.test,https://far.test/tls']);
  const facts = { domain: 'far.test', policyType: 'sts', policyStrings: ['mode: enforce'], mxHost: 'mx.far.test' };
  const rows = [
    { facts: { ...facts, result: 'success' }, count: 7 },
    { facts: { ...facts, result: 'certificate-expired' }, count: 2 },
  ];
  const period = {
    id: '1',
    submitter: 'corp.test',
    contact: 'postmaster@corp.test',
    domain: 'far.test',
    begin: 0,
    end: 86_399,
    rows,
  };

  const { destinations, text } = await tlsReport(createResolver({ servers: [dns.address] }), period);

  expect(destinations.map(String)).toEqual(['mailto:tls@far.test', 'https://far.test/tls']);
  expect(JSON.parse(text)['date-range']).toEqual({
    'start-datetime': '1970-01-01T00:00:00Z',
    'end-datetime': '1970-01-01T23:59:59Z',
  });
  for (const bytes of [text, gzipSync(text), zipSync({ 'report.json': Buffer.from(text) })]) {
    expect(readReport(Buffer.from(bytes)).lines).toEqual([
      { kind: 'tls', domain: 'far.test', source: 'corp.test', passed: 7, failed: 2, notes: ['certificate-expired'] },
    ]);
  }
});

test('a report that unpacks past the limit is refused', () => {
  expect(() => readReport(gzipSync(Buffer.alloc(21 << 20)))).toThrow(/larger than/);
});
