import { expect, test } from 'vitest';
import { asAddresses, asDate, asGroupedAddresses, asMessageIds, asText, asUrls, baseSubject } from '../src/index.ts';
import { leaf, multipart, parse, summaryOf } from './messages.ts';

test.each([
  [' a\r\n b', 'a b'],
  ['=?ks_c_5601-1987?B?yLjAxw==?=', '회의'],
  ['=?ks_c_5601-1987?Q?=8Cc?=', '똠'],
  ['=?utf-8?Q?caf=C3?= =?UTF-8?Q?=A9?=', 'café'],
  ['=?iso-2022-jp?B?GyRCMnE1RBsoQg==?= =?iso-2022-jp?B?GyRCO3FOQRsoQg==?=', '会議資料'],
  ['=?iso-8859-1?q?=80_5?=\r\n =?utf-8*de?b?w7w=?= x', '€ 5ü x'],
  ['=?utf-8?Q?a=00b?=', 'ab'],
  ['=?utf-8?Q?e=CC=81?=', 'é'],
  ['=?nonesuch?Q?a?= =?base64?Q?a?=', '=?nonesuch?Q?a?= =?base64?Q?a?='],
])('the text of %j is %j', (value, expected) => {
  expect(asText(value)).toBe(expected);
});

test('a long run of combining marks is broken up before it is sorted', () => {
  expect(asText('\u0301\u0316'.repeat(300)).split('\u034f')).toHaveLength(20);
});

test('8-bit headers are UTF-8, or else in the charset of the body', () => {
  const russian = multipart('mixed', leaf('text/plain; charset=koi8-r', ''));
  expect(summaryOf('Subject: caf\xc3\xa9', leaf('text/plain; charset=latin1', '')).subject).toBe('café');
  expect(summaryOf('Subject: caf\xe9', leaf('text/plain; charset=latin1', '')).subject).toBe('café');
  expect(summaryOf('Subject: caf\xe9', leaf('text/plain; charset=nonesuch', '')).subject).toBe('café');
  expect(summaryOf('Subject: \xc4\xc1', russian).subject).toBe('да');
});

test.each([
  ['Ann Roe, MSc <ann@far.test>', ['Ann Roe, MSc', 'ann@far.test']],
  ['=?utf-8?Q?Roe=2C_Ann?= <ann@far.test>', ['Roe, Ann', 'ann@far.test']],
  ['=?utf-8?Q?Roe,_Ann?= <ann@far.test>', ['Roe, Ann', 'ann@far.test']],
  ['=?utf-8?Q?=3Cboss@x=3E?= <ann@far.test>', ['<boss@x>', 'ann@far.test']],
  ['"  A \\"B\\"" <a@x>, b@x (Bob),, <c@x>', ['A "B"', 'a@x'], ['Bob', 'b@x'], [null, 'c@x']],
  ['"front desk"@far.test; b@[IPv6:::1]', [null, '"front desk"@far.test'], [null, 'b@[IPv6:::1]']],
  ['"Ann <ann@x>', ['Ann', 'ann@x']],
  ['Ann :( <ann@x>', [null, 'ann@x']],
  ['Ann ann@x', ['Ann', 'ann@x']],
  ['a@x b@x', [null, 'a@x'], [null, 'b@x']],
  ['root, postmaster', [null, 'root'], [null, 'postmaster']],
  ['A <@relay:a(c) @ x>', ['A', 'a@x']],
  ['undisclosed-recipients:;'],
])('the addresses of %j', (value, ...expected) => {
  expect(asAddresses(value)).toEqual(expected.map(([name, email]) => ({ name, email })));
});

test('groups keep their names and members', () => {
  const groups = asGroupedAddresses('z@x, A: a@x;, B: b@x, c@x; Empty:;');
  expect(groups.map(({ name, addresses }) => [name, addresses.length])).toEqual([
    [null, 1],
    ['A', 1],
    ['B', 2],
    ['Empty', 0],
  ]);
});

test.each([
  ['soon', null],
  ['31 Feb 2020 10:00 +0000', null],
  ['1 Jan 0102 10:00 +0000', null],
  ['3 Feb 99 10:00 EST', '1999-02-03T10:00:00-05:00'],
  [' Tue,\r\n 5 Mar 2019 09:00:01 +0530 (IST)', '2019-03-05T09:00:01+05:30'],
  ['5 March 02 1:02:03 PM', '2002-03-05T13:02:03Z'],
  ['Tue Mar 05 09:00:00 +0100 2019', '2019-03-05T09:00:00+01:00'],
  ['Tue Mar  5 09:00:00 2019', '2019-03-05T09:00:00Z'],
  ['Tue Mar 05 2019 09:00:00 GMT-0800', '2019-03-05T09:00:00-08:00'],
  ['2019-03-05T09:00:00.5+01:00', '2019-03-05T09:00:00+01:00'],
  ['21 Aug 2002 20:31:57 -1600', '2002-08-21T20:31:57-16:00'],
])('the date of %j is %j', (value, expected) => {
  expect(asDate(value)).toBe(expected);
});

test('message ids and URLs are found among comments and words', () => {
  expect(asMessageIds(' <a@x> (<no@x>) of "Ann <no@x>",\r\n <b@\r\n x>')).toEqual(['a@x', 'b@x']);
  expect(asMessageIds('a@x')).toEqual(['a@x']);
  expect(asMessageIds('your message')).toBeNull();
  expect(asUrls('<mailto:a@x> (help), <https://x.test/(a)>')).toEqual(['mailto:a@x', 'https://x.test/(a)']);
  expect(asUrls('NO (posting not allowed)')).toBeNull();
});

test.each([
  [`filename*0*=utf-8''men%C3; filename*1*=%BC.pdf`, 'menü.pdf'],
  [`filename*0*="Chef's list"; filename*1*=".pdf"`, "Chef's list.pdf"],
  [`filename=old; filename*1=.pdf; filename*0*=iso-8859-1'de'%FC`, 'ü.pdf'],
  ['filename="=?utf-8?Q?men=C3=BC?=.pdf"', 'menü.pdf'],
  ['filename=my report (1).pdf; size=3', 'my report (1).pdf'],
  ['FILENAME = "a;name=\\"b\\""', 'a;name="b"'],
  ['size=3', 'fallback.pdf'],
])('the file name of %j is %j', (parameters, expected) => {
  const part = parse(leaf('application/pdf; name=fallback.pdf', '', `Content-Disposition: attachment; ${parameters}`));
  expect(part.filename).toBe(expected);
});

test.each(['TEXT/HTML; CHARSET="UTF-8"', 'text/html charset=utf-8 (Unicode)', '(a) text / html;;charset=utf-8;'])(
  '%j is HTML in UTF-8',
  (type) => {
    expect(parse(leaf(type, ''))).toMatchObject({ type: 'text/html', charset: 'utf-8' });
  },
);

test.each([
  ['AW: [EXT] Re:Plan', 'plan'],
  ['回复：转发: Re[2]: SV : The  PLAN (fwd)', 'the plan'],
  ['[Fwd: Re: Plan]', 'plan'],
  ['[list] [only a tag]', '[only a tag]'],
  ['Report: Plan [2]', 'report: plan [2]'],
  ['Re:', ''],
])('the base subject of %j is %j', (subject, expected) => {
  expect(baseSubject(subject)).toBe(expected);
});
