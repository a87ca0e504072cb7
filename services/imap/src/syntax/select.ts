/** The arguments of SELECT and EXAMINE (RFC 7162 §3.1.8 and §3.2.5). */
import { Bad } from '../errors.ts';
import type { Arguments } from './arguments.ts';
import { type Dialect, parseMailboxName } from './mailbox-name.ts';
import { parseSequenceSet, type Range } from './sequence-set.ts';

/** What a client remembers of a mailbox. */
export interface Remembered {
  uidValidity: number;
  modseq: number;
  uids: Range[];
}

export interface SelectRequest {
  path: string;
  wantsCondstore: boolean;
  remembered?: Remembered;
}

export function parseSelect(args: Arguments, dialect: Dialect): SelectRequest {
  const request: SelectRequest = { path: parseMailboxName(args.space(), dialect), wantsCondstore: false };
  if (args.more()) {
    args.list(() => {
      if (args.oneOf(['CONDSTORE', 'QRESYNC']) === 'CONDSTORE') request.wantsCondstore = true;
      else request.remembered = parseRemembered(args.space());
    });
  }
  return request;
}

function parseRemembered(args: Arguments): Remembered {
  const remembered: Remembered = {
    uidValidity: args.expect('(').number(1),
    modseq: args.space().number63(),
    uids: [[1, Infinity]],
  };
  if (args.take(' ') && args.next !== '(') {
    const uids = parseSequenceSet(args);
    if (uids === 'saved') throw new Bad('QRESYNC takes UIDs.');
    remembered.uids = uids;
    args.take(' ');
  }
  // The sample of sequence numbers could only shorten the answer.
  if (args.next === '(') args.filledList(() => parseSequenceSet(args), 2);
  args.expect(')');
  return remembered;
}
