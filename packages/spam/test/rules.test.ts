import { parseMessage, summarize } from '@postern/mime';
import { mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import { examine, Locals, proofOf, readVerdict, reason, verdictField, verdictOf } from '../src/index.ts';

const knowledge = { locals: new Locals(['northwind.org'], []), model: undefined, reputation: new Map() };

function examined(fields, origin = {}) {
  const message = parseMessage(Buffer.from(mail(fields)));
  return examine(knowledge, message, summarize(message), origin);
}

const findingsOf = (fields, origin = {}) =>
  examined(fields, origin).reasons.map(({ code, score }) => `${code} ${score}`);
const html = (body) => ({ headers: { 'Content-Type': 'text/html' }, body });

test.each([
  ['a@n0rthwind.org', ['lookalikeDomain 5']],
  ['a@mail.northvvind.com', ['lookalikeDomain 5']],
  ['a@pаypal.com', ['lookalikeDomain 5']],
  ['a@xn--pypal-4ve.com', ['lookalikeDomain 5']],
  ['a@secure-paypa1.net', ['lookalikeDomain 5']],
  ['a@rnicrosoft.com', ['lookalikeDomain 5']],
  ['a@nortwhind.org', ['similarDomain 3']],
  ['a@northwinds.org', ['similarDomain 3']],
  ['"service@paypal.com" <a@far.test>', ['addressInName 3']],
  ['a@news.northwind.org', []],
  ['a@amazon.co.uk', []],
  ['a@email.apple.com', []],
  ['a@ample.com', []],
  ['a@dhi.com', []],
  ['a@müller.de', []],
  ['"ann@gmail.com via Talk" <talk@far.test>', []],
  ['not an address', []],
])('From: %s gives %j', (from, expected) => {
  expect(findingsOf({ from })).toEqual(expected);
});

test.each([
  ['<a href="https://evil.test/x">https://www.paypal.com/login</a>', ['hiddenLink 4']],
  ['<A class=b HREF=http://evil.test><b>www.northwind&#46;org</b></A>', ['hiddenLink 4']],
  [`<a title="${'padding '.repeat(99)}" href="https://evil.test">www.paypal.com</a>`, ['hiddenLink 4']],
  ['<a href="http://192.0.2.1/">mybank.example</a>', ['hiddenLink 4']],
  ['<a href="https://mybank.example@evil.test/">mybank.example</a>', ['hiddenLink 4']],
  ['<a href="https://g00gle.com/">Sign in</a>', ['lookalikeLink 4']],
  ['<a href="https://click.mailer.test/1">https://blog.example</a>', ['hiddenLink 1']],
  ['<a href="https://click.mailer.test/1">https://shop.test/sale</a>', []],
  ['<a href="https://www.paypal.com/a">paypal.com</a>', []],
  ['<a href="https://far.test/">Node.js</a>', []],
])('the link %s gives %j', (link, expected) => {
  expect(
    findingsOf({ from: 'a@shop.test', ...html(link) }, { proof: { domain: 'shop.test', isAligned: true } }),
  ).toEqual(expected);
});

test('a bulk sender who keeps the rules has nothing against it, and a discussion list is not held to them', () => {
  const headers = {
    'List-Unsubscribe': '<https://shop.test/u>',
    'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
  };
  expect(findingsOf({ headers }, { dmarc: 'pass' })).toEqual([]);
  expect(findingsOf({ headers }, { dmarc: 'none' })).toEqual(['bulkUnaligned 2']);
  const list = { 'List-Unsubscribe': '<mailto:u@far.test>', 'List-Post': '<mailto:talk@far.test>' };
  expect(examined({ subject: 'For sale', headers: list }, { dmarc: 'fail' })).toMatchObject({
    reasons: [],
    isPromotion: false,
  });
});

test.each([
  ['news@mail.shop.co.uk', { dmarc: 'pass', dkimDomains: [] }, 'shop.co.uk'],
  ['news@shop.test', { dmarc: 'fail', dkimDomains: ['a.mailer.test'] }, 'mailer.test'],
  ['Ann@gmail.com', { dmarc: 'pass', dkimDomains: ['gmail.com'] }, 'ann@gmail.com'],
  ['news@shop.test', { dmarc: 'none', dkimDomains: [] }, null],
])('the reputation of mail from %s with %j is that of %s', (from, results, sender) => {
  const proof = proofOf({ ...results, spfDomain: null, fromDomain: from.split('@')[1] });
  expect(examined({ from }, { proof }).sender).toBe(sender);
});

test('proof for one From field does not vouch for another', () => {
  const proof = proofOf({ dmarc: 'none', fromDomain: 'evil.test', spfDomain: 'evil.test', dkimDomains: [] });
  expect(examined({ from: 'x@evil.test\r\nFrom: friend@far.test' }, { proof }).proof).toEqual({ domain: 'evil.test' });
});

test('a verdict is read back from its field, whatever a sender put in its details', () => {
  const verdict = verdictOf('shop.test', [
    reason('hiddenLink', 'a)\r\nBcc: x; b=9 ('),
    reason('classifier', '', -0.456),
  ]);
  const field = verdictField(verdict);
  expect(field).not.toMatch(/\n[^\t]/);
  expect(readVerdict({ prefix: `Delivered-To: a@example.test\r\n${field}` })).toEqual({ ...verdict, score: 3.54 });
});

test("only a full name is a colleague's own", () => {
  const people = ['李 明', 'Ann B', 'Cy (Sales Team)', 'Di Roe'].map((name, id) => ({ id, name, address: 'a@x.test' }));
  const locals = new Locals([], people);
  const matched = (...names) => names.flatMap((name) => locals.named(name).map(({ id }) => id));
  expect(matched('H&M', '王 伟', 'Ann', 'Ann K.', 'Cy')).toEqual([]);
  expect(matched('李 明', 'Roe, Di')).toEqual([0, 3]);
});
