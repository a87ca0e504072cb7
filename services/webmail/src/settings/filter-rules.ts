/** The filter builder's rules, and the Sieve script (RFC 5228) that they become. Its first line holds them as JSON. */
import { labelsOf } from '../mail/views.ts';
import type { Mailbox } from '../server/types.ts';

export const FIELDS = { from: 'From', to: 'To or Cc', subject: 'Subject', body: 'Body', list: 'Mailing list' };
export const MOVES = {
  inbox: 'Stay in the Inbox',
  archive: 'Skip the Inbox',
  junk: 'Go to Spam',
  trash: 'Go to Trash',
};

export interface Condition {
  field: string;
  isNegated: boolean;
  text: string;
}

export interface Rule {
  conditions: Condition[];
  move: string;
  labelId: string;
  marksRead: boolean;
  stars: boolean;
  forwardTo: string;
}

const MARK = '# Rules of the webmail: ';
const CONTAINS = ':comparator "i;unicode-casemap" :contains';
const TESTS: Record<string, string> = {
  from: `header ${CONTAINS} "from"`,
  to: `header ${CONTAINS} ["to", "cc"]`,
  subject: `header ${CONTAINS} "subject"`,
  body: `body :text ${CONTAINS}`,
  list: `header ${CONTAINS} "list-id"`,
};

/** Null for a script that someone wrote by hand, or whose first line they have broken. */
export function rulesOf(script: string): Rule[] | null {
  const [first = ''] = script.split('\n', 1);
  try {
    return first.startsWith(MARK) ? (JSON.parse(first.slice(MARK.length)) as Rule[]) : null;
  } catch {
    return null;
  }
}

/** Every rule that matches has its say: flags and labels add up, and the last one that moves the message decides where. */
export function scriptOf(rules: Rule[], mailboxes: Mailbox[]): string {
  const places = mailboxes.filter(({ role }) => role !== 'inbox' && role !== null && role in MOVES);
  const lines = [
    MARK + JSON.stringify(rules),
    'require ["fileinto", "copy", "imap4flags", "body", "mailbox", "mailboxid", "variables", "comparator-i;unicode-casemap"];',
    ...rules.flatMap((rule) => block(testOf(rule), decisionsOf(rule))),
    // Filed last, so that every copy has all the flags.
    ...rules.flatMap((rule) => block(testOf(rule), copiesOf(rule, mailboxes))),
    ...places.flatMap(({ id, name, role }) => block(`string "\${place}" "${role}"`, [fileInto(':create', id, name)])),
  ];
  return `${lines.join('\r\n')}\r\n`;
}

function testOf({ conditions }: Rule): string {
  const tests = conditions.map(
    ({ field, isNegated, text }) => `${isNegated ? 'not ' : ''}${TESTS[field]} ${quoted(text)}`,
  );
  return `allof (${tests.join(', ')})`;
}

function decisionsOf({ marksRead, stars, move }: Rule): string[] {
  return [
    ...(marksRead ? [`addflag ${quoted('\\Seen')};`] : []),
    ...(stars ? [`addflag ${quoted('\\Flagged')};`] : []),
    ...(move === 'inbox' ? [] : [`set "place" ${quoted(move)};`]),
  ];
}

function copiesOf({ labelId, forwardTo }: Rule, mailboxes: Mailbox[]): string[] {
  const label = labelsOf(mailboxes).find(({ id }) => id === labelId);
  return [
    // A label that the user has removed since is not made again.
    ...(label ? block(`mailboxidexists ${quoted(label.id)}`, [fileInto(':copy', label.id, label.path)]) : []),
    ...(forwardTo ? [`redirect :copy ${quoted(forwardTo)};`] : []),
  ];
}

/** By id, which survives a renaming (RFC 9042). */
function fileInto(tag: string, id: string, path: string): string {
  return `fileinto ${tag} :mailboxid ${quoted(id)} ${quoted(path)};`;
}

function block(test: string, commands: string[]): string[] {
  return commands.length > 0 ? [`if ${test} {`, ...commands.map((command) => `  ${command}`), '}'] : [];
}

/** A variable that was never set is empty, and keeps a user's "${" from opening another (RFC 5229 §3). */
function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replaceAll('${', () => '$${nothing}{')}"`;
}
