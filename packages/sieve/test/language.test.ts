import { parseMessage } from '@postern/mime';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileScript, SIEVE_EXTENSIONS, SieveError } from '../src/index.ts';

const REQUIRE = `require ${JSON.stringify(SIEVE_EXTENSIONS)};\n`;
const MAILBOXES = ['INBOX', 'Lists', 'Lists/acme'];
const MESSAGE = [
  'From: "Roe, Ann" <Ann@Far.test>',
  'To: team: bob+shop@example.test, cy@example.test;',
  'Subject: =?utf-8?Q?=5Bacme-users=5D_=5Bfwd=5D_Caf=C3=A9?=',
  'X-Priority: 10 (low)',
  'X-Empty:',
  'Content-Type: multipart/alternative; boundary=b',
  '',
  '--b',
  'Content-Transfer-Encoding: base64',
  '',
  Buffer.from('The invoice is due.').toString('base64'),
  '--b',
  'Content-Type: text/html',
  '',
  '<p>Pay <b>now</b></p>',
  '--b--',
  '',
].join('\r\n');

function run(script, { raw = MESSAGE, from = 'bounce@far.test' } = {}) {
  return compileScript(REQUIRE + script)({
    message: parseMessage(Buffer.from(raw)),
    envelope: { from, to: 'bob+shop@example.test' },
    findMailbox: (path) => (MAILBOXES.includes(path) ? MAILBOXES.indexOf(path) : undefined),
  });
}

const holds = (condition, options = {}) => run(`if ${condition} { discard; }`, options).actions[0].type === 'discard';
const valueAfter = (script, text) => run(`${script} reject "${text}";`).actions[0].reason;
const kept = { type: 'keep', keywords: [] };

test.each([
  ['header :contains "subject" "café"', true],
  ['header :contains "subject" "CAFÉ"', false],
  ['header :comparator "i;unicode-casemap" :contains "subject" "CAFÉ"', true],
  ['header :comparator "i;octet" :contains "Subject" "ACME"', false],
  ['header :is "x-empty" ""', true],
  ['header :contains "x-absent" ""', false],
  ['header :matches "subject" "[*] [???] Caf?"', true],
  ['header :matches "subject" "acme*"', false],
  ['header :matches "subject" "*acme"', false],
  ['address :is "from" "ann@far.test"', true],
  ['address :contains "from" "Roe"', false],
  ['address :domain ["cc", "to"] "EXAMPLE.test"', true],
  ['address :localpart "to" "team"', false],
  ['envelope :user "to" "bob"', true],
  ['envelope :detail "TO" "shop"', true],
  ['envelope :detail :matches "from" "*"', false],
  ['address :count "eq" :comparator "i;ascii-numeric" ["to", "from"] "3"', true],
  ['header :value "gt" :comparator "i;ascii-numeric" "x-priority" "9"', true],
  ['header :value "gt" "x-priority" "9"', false],
  ['header :value "gt" :comparator "i;ascii-numeric" "subject" "99999999999999999999"', true],
  ['exists ["from", "x-empty"]', true],
  ['exists ["from", "date"]', false],
  ['allof (size :over 100, size :under 1K, not false)', true],
  [`anyof (size :over ${MESSAGE.length}, size :under ${MESSAGE.length})`, false],
  ['body :contains "invoice"', true],
  ['body :raw :contains "invoice"', false],
  ['body :text :contains "Pay now"', true],
  ['body :content "text/html" :contains "<b>"', true],
  ['body :content "image" :contains ""', false],
  ['mailboxexists ["INBOX", "Lists/acme"]', true],
  ['mailboxexists ["INBOX", "Nowhere"]', false],
  ['string :matches "a*b" "a\\\\*b"', true],
  ['string :matches "axb" "a\\\\*b"', false],
  ['string :matches "aa" "a*a*a"', false],
  ['string :count "eq" ["", "x"] "1"', true],
  ['string "${hex:41 42}${unicode:e9}" "ABé"', true],
])('%s is %s', (condition, expected) => {
  expect(holds(condition)).toBe(expected);
});

test('the null sender is the empty string', () => {
  expect(holds('envelope :domain "from" ""', { from: '' })).toBe(true);
});

describe('actions', () => {
  test('a script that does nothing keeps the message', () => {
    expect(run('# Nothing\n/* at\nall */')).toEqual({ actions: [kept] });
  });

  test('only the first branch that holds runs, and stop ends the script', () => {
    const script = 'if false { keep; } elsif true { fileinto "Lists"; stop; } else { keep; } redirect "a@far.test";';
    expect(run(script).actions).toEqual([{ type: 'fileinto', mailbox: 'Lists', mailboxId: 1, keywords: [] }]);
  });

  test('a copy leaves the implicit keep, and a repeated action counts once', () => {
    const { actions } = run('redirect :copy "Al <Al@far.test>"; REDIRECT :COPY "Al@far.test";');
    expect(actions).toEqual([{ type: 'redirect', address: 'Al@far.test' }, kept]);
  });

  test('flags become keywords', () => {
    const script =
      'addflag ["\\\\Seen Work", "\\\\Recent", "old"]; removeflag "OLD"; if hasflag "work" { addflag "\\\\flagged"; }';
    expect(run(script).actions).toEqual([{ type: 'keep', keywords: ['$seen', 'work', '$flagged'] }]);
    expect(run('addflag "a"; setflag "v" "b"; keep :flags "${v}";').actions[0].keywords).toEqual(['b']);
  });

  test('multi-line text is unstuffed', () => {
    const [vacation] = run('vacation :days 0 :subject "Away" text: # why\nBack soon.\n..dot\n.\n;').actions;
    expect(vacation).toMatchObject({ days: 1, subject: 'Away', reason: 'Back soon.\r\n.dot\r\n' });
  });

  test.each([
    ['fileinto "Lists"; fileinto "Nowhere";', 'no mailbox "Nowhere"'],
    ['reject "No"; keep;', 'rejected cannot also be'],
    ['vacation "a"; vacation "b";', 'only one vacation'],
    [Array.from({ length: 11 }, (_, n) => `redirect "u${n}@far.test";`).join(''), 'redirected to 10'],
    ['set "to" "nobody"; redirect "${to}";', 'not a mail address'],
  ])('a script that fails while it runs only keeps the message: %s', (script, words) => {
    expect(run(script)).toEqual({ actions: [kept], error: expect.stringContaining(words) });
  });

  test('a script that would take too long is stopped', () => {
    const raw = `Subject: x\r\n\r\n${'a'.repeat(1_000_000)}`;
    expect(run(`if body :matches "*${'?'.repeat(5000)}b*" { discard; }`, { raw }).error).toContain('too long');
  });
});

describe('variables', () => {
  test('wildcards match as little as they can, and keep the letter case', () => {
    const script = 'if header :matches "subject" "[*] *" {} if address :matches "from" "nobody*" {}';
    expect(valueAfter(script, '${1}|${2}|${3}')).toBe('acme-users|[fwd] Café|');
    expect(valueAfter('if address :matches "from" "?nn@*" {}', '${0} ${1} ${2}')).toBe('Ann@Far.test A Far.test');
  });

  test('modifiers apply in their order of precedence', () => {
    const script = 'set :upperfirst :lower "a" "juMBlEd"; set :length "B" "${A}é"; set :quotewildcard "c" "*?";';
    expect(valueAfter(script, '${a} ${b} ${c} ${unset} ${no name}')).toBe('Jumbled 8 \\*\\?  ${no name}');
  });
});

test.each([
  ['fileinto "a";', 'Line 1: Add "fileinto" to the require line'],
  ['require "regex";', 'lacks the extension "regex"'],
  ['keep;\r\nrequire "copy";', 'Line 2: "require" must come before'],
  ['keep;\n\nkeep', 'Line 3: Expected ";", but found the end'],
  ['keep\nstop;', 'Is a ";" missing?'],
  ['if header :is :contains "a" "b" {}', ':is and :contains cannot be used together'],
  ['if header :over "a" "b" {}', 'cannot take :over'],
  ['if header "a" {}', 'lacks a string'],
  ['if (true) {}', 'exactly one test'],
  ['else {}', 'must follow "if"'],
  ['constructor;', 'is not known'],
  ['redirect "nobody";', 'not a mail address'],
  ['redirect "a', 'no closing quote'],
  ['keep “a”;', '"“" cannot stand here'],
  [`if ${'not '.repeat(5000)}true {}`, 'Nesting is limited'],
])('a faulty script is refused with its line: %#', (script, words) => {
  expect(() => compileScript(script)).toThrow(words);
});

test('a script that an editor saved with a byte order mark is read', () => {
  expect(compileScript('\uFEFFdiscard;')).toBeTypeOf('function');
});

test('any sequence of tokens compiles or is refused with a reason', async () => {
  const words =
    'if not anyof header keep set fileinto vacation :is :copy :days "a" "${a}" 1K [ ] ( ) { } , ; text:'.split(' ');
  const isHandled = (tokens) => {
    try {
      return run(tokens.join(' ')).actions.length > 0;
    } catch (error) {
      return error instanceof SieveError;
    }
  };
  await fc.assert(fc.property(fc.array(fc.constantFrom(...words)), isHandled), { seed: 1, numRuns: 1000 });
});
