import { bodyLists, decodeBody, decodeText, leaves, parseMessage, summarize } from '@postern/mime';
import * as fc from 'fast-check';
import { simpleParser } from 'mailparser';
import { expect, test } from 'vitest';
import { buildMessage, composeMessage, dateField, rawField } from '../src/index.ts';

const domain = 'example.test';
const text = { type: 'text/plain', content: 'Hello' };

test('a message with text, HTML, a picture and a file reads back the same in another parser', async () => {
  const file = Buffer.from('one\ntwo\r\n\xff', 'latin1');
  const raw = await composeMessage({
    domain,
    from: [{ name: 'Roe, Änn', email: 'ann@example.test' }],
    bcc: [{ name: null, email: 'cy@far.test' }],
    subject: 'Menü',
    text: 'Grüße\n',
    html: '<img src="cid:logo">',
    attachments: [
      { type: 'text/csv', name: 'menü "1".csv', content: file },
      { type: 'image/png', cid: 'logo', content: Buffer.from('png') },
    ],
  });

  const parsed = await simpleParser(raw);
  expect(parsed).toMatchObject({ subject: 'Menü', text: 'Grüße\n', bcc: { text: 'cy@far.test' } });
  expect(parsed.from.value).toEqual([{ name: 'Roe, Änn', address: 'ann@example.test' }]);
  expect(parsed.messageId).toMatch(/@example\.test>$/);
  expect(parsed.attachments).toMatchObject([
    { cid: 'logo', related: true },
    { filename: 'menü "1".csv', content: file },
  ]);
});

test('any subject, name and text come back as they were, in lines that SMTP carries', async () => {
  const piece = fc.constantFrom('a', ' ', 'é', '会', '"', ',', '<', '\\', '=?utf-8?Q?x?=', '😀', 'x'.repeat(1000));
  const line = fc.string({ unit: piece, maxLength: 12 });
  const roundTrip = async (subject, name, lines) => {
    const to = [{ name: name.trim() || null, email: 'bob@far.test' }];
    const raw = await composeMessage({ domain, subject, to, text: lines.join('\n') });
    const root = parseMessage(raw);

    expect(summarize(root)).toMatchObject({ subject, to });
    expect(decodeText(root).text).toBe(lines.join('\n'));
    expect(raw.toString('latin1')).toMatch(/^([\t -~]{0,998}(\r\n|$))*$/);
  };
  await fc.assert(fc.asyncProperty(line, line, fc.array(line, { maxLength: 4 }), roundTrip), { seed: 1, numRuns: 150 });
});

test('no value can add a field or a recipient', async () => {
  const evil = 'x\r\nBcc: eve@far.test\r\n\r\nbody';
  const raw = await composeMessage({
    domain,
    subject: evil,
    to: [{ name: evil, email: `a@far.test>, <eve@far.test${evil}` }],
    references: [evil],
    fields: [rawField('X-Note', evil)],
    attachments: [{ type: 'image/png', name: evil, cid: evil, content: Buffer.from('png') }],
  });

  const root = parseMessage(raw);
  expect([root, ...leaves(root)].flatMap(({ headers }) => headers.map(({ key }) => key))).not.toContain('bcc');
  expect(summarize(root).to).toHaveLength(1);
  expect(decodeBody(leaves(root)[0]).toString()).toBe('png');
});

test("a date keeps the writer's offset", async () => {
  const raw = await buildMessage([dateField('Date', '2024-03-05T01:02:03-05:30')], text, domain);
  expect(raw.toString().match(/^Date:.*/gm)).toEqual(['Date: Tue, 05 Mar 2024 01:02:03 -0530']);
});

test.each([
  ['Subject: a\n\nplain', '7bit', 'Subject: a\r\n\r\nplain'],
  ['Subject: é\r\n\r\n', '8bit', 'Subject: é\r\n\r\n'],
  [`Subject: a\n\n${'x'.repeat(999)}`, 'base64', `Subject: a\n\n${'x'.repeat(999)}`],
])('an attached message is encoded only if it must be (%#)', async (given, encoding, kept) => {
  const attachments = [{ type: 'message/rfc822', content: Buffer.from(given) }];
  const [attached] = bodyLists(parseMessage(await composeMessage({ domain, text: 'See', attachments }))).attachments;
  expect([attached.encoding, decodeBody(attached).toString()]).toEqual([encoding, kept]);
});
