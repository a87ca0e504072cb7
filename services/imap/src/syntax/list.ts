/** The arguments of LIST, LSUB and STATUS (RFC 9051 §6.3.9 and §6.3.11, RFC 5819, RFC 6154). */
import { Bad } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Arguments } from './arguments.ts';
import { decodeName, type Dialect, parseMailboxName } from './mailbox-name.ts';

const STATUS_ITEMS = [
  'MESSAGES',
  'RECENT',
  'UIDNEXT',
  'UIDVALIDITY',
  'UNSEEN',
  'DELETED',
  'DELETED-STORAGE',
  'SIZE',
  'HIGHESTMODSEQ',
  'MAILBOXID',
  'APPENDLIMIT',
] as const;
const SELECTIONS = ['SUBSCRIBED', 'REMOTE', 'RECURSIVEMATCH', 'SPECIAL-USE'] as const;

export type StatusItem = (typeof STATUS_ITEMS)[number];

export interface ListRequest {
  selections: (typeof SELECTIONS)[number][];
  /** Each with the reference before it. */
  patterns: string[];
  asksForDelimiter: boolean;
  returnsSubscribed: boolean;
  status: StatusItem[];
}

export function parseList(args: Arguments, dialect: Dialect): ListRequest {
  const hasSelections = args.space().next === '(';
  const selections = hasSelections ? args.list(() => args.oneOf(SELECTIONS)) : [];
  if (
    selections.includes('RECURSIVEMATCH') &&
    !selections.some((each) => each === 'SUBSCRIBED' || each === 'SPECIAL-USE')
  ) {
    throw new Bad('RECURSIVEMATCH needs another option to work on.');
  }
  const reference = parseMailboxName(hasSelections ? args.space() : args, dialect);
  const pattern = () => decodeName(args.pattern(), dialect);
  const patterns = args.space().next === '(' ? args.filledList(pattern, LIMITS.listPatterns) : [pattern()];
  const request: ListRequest = {
    selections,
    patterns: patterns.map((each) => reference + each),
    asksForDelimiter: !hasSelections && patterns.join() === '',
    returnsSubscribed: selections.includes('SUBSCRIBED'),
    status: [],
  };
  if (request.patterns.some(({ length }) => length > LIMITS.patternLength)) {
    throw new Bad(`[LIMIT] A pattern may have ${LIMITS.patternLength} characters.`);
  }
  if (args.more()) {
    args.expect('RETURN ').list(() => {
      const option = args.oneOf(['SUBSCRIBED', 'CHILDREN', 'SPECIAL-USE', 'STATUS']);
      if (option === 'SUBSCRIBED') request.returnsSubscribed = true;
      if (option === 'STATUS') request.status = parseStatusItems(args.space());
    });
  }
  return request;
}

export function parseStatusItems(args: Arguments): StatusItem[] {
  return [...new Set(args.filledList(() => args.oneOf(STATUS_ITEMS)))];
}
