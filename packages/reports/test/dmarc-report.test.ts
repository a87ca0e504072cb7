import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { dmarcReport } from '../src/dmarc-report.ts';
import { readReport } from '../src/read-report.ts';
import { mailboxOf } from '../src/report.ts';

const withoutRecords = { lookup: async () => ({ records: [] }) };
const heading = {
  id: '1',
  submitter: 'corp.test',
  contact: 'postmaster@corp.test',
  domain: 'far.test',
  begin: 0,
  end: 1,
};

test('whatever a stranger publishes or sends as, the report has the true counts and goes only to its domain', async () => {
  const pieces = [
    ...';,=!%<>&@ \0'.split(''),
    'rua=',
    'p=',
    'mailto:',
    'mailto:a@far.test',
    'mailto:a@other.test',
    '</row>',
    '<row>',
  ];
  const jumble = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });
  let destinationCount = 0;

  async function check(tags, senderDomain) {
    const published = { record: `v=DMARC1; rua=${tags}` };
    const facts = { ip: '192.0.2.1', senderDomain, published, disposition: 'reject', spf: 'fail', dkimDomains: [] };
    const { text, destinations } = await dmarcReport(withoutRecords, { ...heading, rows: [{ facts, count: 3 }] });

    expect(readReport(Buffer.from(text)).lines).toEqual([
      { kind: 'dmarc', domain: 'far.test', source: '192.0.2.1', passed: 0, failed: 3, notes: ['policy reject'] },
    ]);
    for (const url of destinations) expect(mailboxOf(url)).toMatch(/@far\.test$/);
    destinationCount += destinations.length;
  }
  await fc.assert(fc.asyncProperty(jumble, jumble, check), { seed: 1, numRuns: 500 });
  expect(destinationCount).toBeGreaterThan(0);
});
