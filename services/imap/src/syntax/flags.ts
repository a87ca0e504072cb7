/** IMAP's flags and the mailstore's keywords (RFC 8621 §4.1.1). \Deleted is no keyword: it belongs to one mailbox. */
import { Bad } from '../errors.ts';
import type { Arguments } from './arguments.ts';

export interface Flags {
  readonly keywords: readonly string[];
  readonly isDeleted: boolean;
}

const SYSTEM_FLAGS = '\\Answered \\Flagged \\Deleted \\Seen \\Draft';

const SYSTEM_KEYWORDS = new Map(
  ['Answered', 'Flagged', 'Seen', 'Draft'].map((name) => [`$${name.toLowerCase()}`, `\\${name}`]),
);
/** Keywords are stored in lower case, but some clients know these only as they are usually written. */
const USUAL_SPELLINGS = [
  '$Forwarded',
  '$MDNSent',
  '$Junk',
  '$NotJunk',
  '$Phishing',
  '$Important',
  'Junk',
  'NonJunk',
  'NotJunk',
  '$MailFlagBit0',
  '$MailFlagBit1',
  '$MailFlagBit2',
];
const SPELLINGS = new Map([...SYSTEM_KEYWORDS, ...USUAL_SPELLINGS.map((flag) => [flag.toLowerCase(), flag] as const)]);

const formatted = new WeakMap<readonly string[], string>();

/** A list in parentheses or, as STORE allows, without. */
export function parseFlags(args: Arguments): Flags {
  const flag = () => (args.take('\\') ? `\\${args.atom()}` : args.atom()).toLowerCase();
  const isBare = args.next !== '(';
  const flags = isBare ? [flag()] : args.list(flag);
  while (isBare && args.more()) flags.push(flag());

  // Clients that copy between servers pass \Recent on.
  const keywords = flags.filter((each) => each !== '\\deleted' && each !== '\\recent').map(keywordOf);
  return { keywords: [...new Set(keywords)], isDeleted: flags.includes('\\deleted') };
}

export function formatFlags({ keywords, isDeleted }: Flags, isRecent: boolean): string {
  let text = formatted.get(keywords);
  if (text === undefined) formatted.set(keywords, (text = keywords.map(flagOf).join(' ')));
  return `(${`${text}${isDeleted ? ' \\Deleted' : ''}${isRecent ? ' \\Recent' : ''}`.trimStart()})`;
}

/** The system flags, and then the other keywords. */
export function formatKnownFlags(keywords: Iterable<string>): string {
  return [SYSTEM_FLAGS, ...[...keywords].filter((keyword) => !SYSTEM_KEYWORDS.has(keyword)).map(flagOf)].join(' ');
}

function flagOf(keyword: string): string {
  return SPELLINGS.get(keyword) ?? keyword;
}

function keywordOf(flag: string): string {
  if (!flag.startsWith('\\')) return flag;
  const keyword = `$${flag.slice(1)}`;
  if (!SYSTEM_KEYWORDS.has(keyword)) throw new Bad('There is no such system flag.');
  return keyword;
}
