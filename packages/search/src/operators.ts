/** The operators of the query language that ask about something other than text. */
import type { EmailFilter, Mailbox } from '@postern/mailstore';
import { DAY_MS, parseSize } from '@postern/platform';
import { foldText } from './tokenize.ts';

export interface QueryContext {
  mailboxes: Pick<Mailbox, 'id' | 'name' | 'parentId' | 'role'>[];
  now: number;
}

/** A filter, or what is wrong with the value. */
type Reading = EmailFilter | string;

export const TEXT_OPERATORS = ['from', 'to', 'cc', 'bcc', 'subject', 'body', 'list', 'filename'] as const;

const EVERYTHING: EmailFilter = { kind: 'and', operands: [] };
const not = (operand: EmailFilter): EmailFilter => ({ kind: 'not', operand });
const has = (keyword: string): EmailFilter => ({ kind: 'keyword', scope: 'email', keyword });
const before = (time: number): EmailFilter => ({ kind: 'receivedBefore', time });
const since = (time: number) => not(before(time));

const STATES = new Map([
  ['unread', not({ kind: 'or', operands: [has('$seen'), has('$draft')] })],
  ['read', has('$seen')],
  ['starred', has('$flagged')],
  ['flagged', has('$flagged')],
  ['unstarred', not(has('$flagged'))],
  ['answered', has('$answered')],
  ['draft', has('$draft')],
]);

const ROLE_ALIASES = new Map(Object.entries({ spam: 'junk', draft: 'drafts', bin: 'trash' }));
const AGE_UNITS = new Map(Object.entries({ h: 1 / 24, d: 1, w: 7, m: 30, y: 365 }));

const OPERATORS = new Map<string, (value: string, context: QueryContext) => Reading>([
  ['in', readPlace],
  ['label', readPlace],
  ['is', (value) => STATES.get(value) ?? `is: takes ${[...STATES.keys()].join(', ')}`],
  ['has', (value) => (/^attachments?$/.test(value) ? { kind: 'hasAttachment' } : 'has: takes attachment')],
  ['before', (value) => withDate(value, before)],
  ['after', (value) => withDate(value, since)],
  ['older_than', (value, { now }) => withAge(value, (age) => before(now - age))],
  ['newer_than', (value, { now }) => withAge(value, (age) => since(now - age))],
  ['larger', (value) => withSize(value, (bytes) => not({ kind: 'smallerThan', bytes: bytes + 1 }))],
  ['smaller', (value) => withSize(value, (bytes) => ({ kind: 'smallerThan', bytes }))],
]);

export function isOperator(name: string): boolean {
  return OPERATORS.has(name) || TEXT_OPERATORS.some((each) => each === name);
}

export function readOperator(name: string, value: string, context: QueryContext): Reading {
  return OPERATORS.get(name)?.(value.trim().toLowerCase(), context) ?? `there is no operator ${name}:`;
}

/** By role, path or name, in that order. A hyphen may stand for a space or a slash. */
function readPlace(value: string, { mailboxes }: QueryContext): Reading {
  if (value === 'anywhere') return EVERYTHING;
  const byId = new Map(mailboxes.map((mailbox) => [mailbox.id, mailbox]));
  const pathOf = ({ name, parentId }: QueryContext['mailboxes'][number]): string => {
    const parent = parentId === null ? undefined : byId.get(parentId);
    return parent ? `${pathOf(parent)}/${name}` : name;
  };
  const loosely = (name: string) => foldText(name).replace(/[\s/]/g, '-');
  const found = [
    mailboxes.filter(({ role }) => role === value),
    mailboxes.filter((mailbox) => pathOf(mailbox).toLowerCase() === value),
    mailboxes.filter((mailbox) => loosely(pathOf(mailbox)) === loosely(value)),
    mailboxes.filter(({ name }) => loosely(name) === loosely(value)),
    mailboxes.filter(({ role }) => role === ROLE_ALIASES.get(value)),
  ].find((matches) => matches.length > 0);
  if (found) return { kind: 'or', operands: found.map(({ id }) => ({ kind: 'inMailbox', mailboxId: id })) };
  return STATES.get(value) ?? (value === 'all' ? EVERYTHING : 'there is no label of this name');
}

function withDate(value: string, build: (time: number) => EmailFilter): Reading {
  const time = readDate(value);
  if (time !== null) return build(time);
  if (/^\d\d?[-/.]\d\d?[-/.]\d{2,4}$/.test(value))
    return 'put the year first, as in 2024-03-05, so that day and month are clear';
  return 'this is not a date such as 2024-03-05';
}

/** The start of a day, month or year in UTC; a moment of RFC 3339; or seconds since 1970. */
function readDate(value: string): number | null {
  if (/^\d{9,10}$/.test(value)) return Number(value) * 1000;
  if (/^\d{4}-\d\d-\d\dt[\d:.]+(z|[+-]\d\d:\d\d)$/.test(value)) {
    const time = Date.parse(value.toUpperCase());
    return Number.isNaN(time) ? null : time;
  }

  const yearFirst = /^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?$/.exec(value) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(value);
  if (yearFirst) return startOf(Number(yearFirst[1]), Number(yearFirst[2] ?? 1), Number(yearFirst[3] ?? 1));

  // With the year last, the order of day and month is known only if just one order makes a date.
  const [, first, second, year] = (/^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/.exec(value) ?? []).map(Number);
  if (first === undefined || second === undefined || year === undefined) return null;
  const readings = new Set(
    [startOf(year, first, second), startOf(year, second, first)].filter((time) => time !== null),
  );
  return readings.size === 1 ? Math.min(...readings) : null;
}

function startOf(year: number, month: number, day: number): number | null {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : null;
}

function withAge(value: string, build: (ageMs: number) => EmailFilter): Reading {
  const [, amount, unit = ''] = /^(\d{1,5}) ?(h|d|w|m|y|(?:hour|day|week|month|year)s?)$/.exec(value) ?? [];
  const days = AGE_UNITS.get(unit.charAt(0));
  if (days === undefined) return 'this is not an age such as 12h, 3d, 2w, 6m or 1y';
  return build(Math.round(Number(amount) * days * DAY_MS));
}

function withSize(value: string, build: (bytes: number) => EmailFilter): Reading {
  const bytes = parseSize(value);
  return bytes === null ? 'this is not a size such as 500k or 10M' : build(bytes);
}
