import * as fc from 'fast-check';

export const SOUND_COMMANDS = [
  'FETCH 1:*,3 (UID FLAGS ENVELOPE BODYSTRUCTURE BODY.PEEK[1.2.HEADER.FIELDS.NOT (To "Cc")]<0.10>) (CHANGEDSINCE 1)',
  'FETCH 1 (BINARY.SIZE[1] BINARY[1]<1.2> RFC822.TEXT BODY[1.MIME] EMAILID)',
  'SEARCH RETURN (MIN COUNT SAVE) CHARSET UTF-8 OR (FROM "a b" NOT SINCE 1-Feb-2020) HEADER X-A {1+}\r\nb UID 1:4 $',
  'SEARCH MODSEQ "/flags/\\\\seen" all 1 LARGER 10 KEYWORD $Junk SENTON "29-Feb-2024" TEXT hello',
  'SORT (REVERSE DATE SUBJECT CC) UTF-8 ALL',
  'THREAD REFERENCES US-ASCII UNSEEN',
  'STORE 1 (UNCHANGEDSINCE 99) +FLAGS.SILENT (\\Seen $Label1)',
  'APPEND "Drafts" (\\Draft) " 5-Mar-2019 10:00:00 +0100" {3+}\r\na:b UTF8 (~{3+}\r\nc:d)',
  'LIST (SUBSCRIBED RECURSIVEMATCH) "" (% "a/*") RETURN (CHILDREN STATUS (MESSAGES DELETED))',
  'SELECT INBOX (QRESYNC (1 2 1:9 (1,2 3,4)))',
  'CREATE "B&APw-ro/a" (USE (\\All))',
  'RENAME Junk "a/b"',
  'COPY 1 Archive',
  'STATUS inbox (UNSEEN RECENT SIZE)',
  'GETQUOTAROOT "Other Users/x"',
  'ID ("name" NIL)',
];

const PIECES = [
  '',
  ' ',
  '(',
  ')',
  '[',
  ']',
  '"',
  '\\',
  '{',
  '}',
  '*',
  '%',
  ':',
  ',',
  '.',
  '/',
  '&',
  '-',
  '0',
  '\0',
  '\r',
  '\n',
  '\xff',
  '4294967296',
  '9'.repeat(30),
  '&AAA-',
  '&2AA-',
  'NIL',
];

/** A sound command with a few stretches cut out or replaced. */
export const mutatedCommand = fc
  .tuple(
    fc.constantFrom(...SOUND_COMMANDS),
    fc.array(fc.tuple(fc.nat(1000), fc.nat(4), fc.constantFrom(...PIECES)), { minLength: 1, maxLength: 3 }),
  )
  .map(([command, edits]) =>
    edits.reduce((text, [place, cut, piece]) => {
      const at = place % text.length;
      return text.slice(0, at) + piece + text.slice(at + cut);
    }, command),
  );
