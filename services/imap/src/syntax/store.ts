/** The arguments of STORE (RFC 9051 §6.4.6, RFC 7162 §3.1.3). */
import type { Arguments } from './arguments.ts';
import { type Flags, parseFlags } from './flags.ts';
import { parseSequenceSet, type SequenceSet } from './sequence-set.ts';

export interface FlagChange {
  mode: 'add' | 'remove' | 'replace';
  flags: Flags;
  unchangedSince?: number | undefined;
}

export function parseStore(args: Arguments): FlagChange & { set: SequenceSet; isSilent: boolean } {
  const set = parseSequenceSet(args.space());
  let unchangedSince: number | undefined;
  if (args.space().take('(')) {
    unchangedSince = args.expect('UNCHANGEDSINCE ').number63();
    args.expect(') ');
  }
  let mode: FlagChange['mode'] = 'replace';
  if (args.take('+')) mode = 'add';
  else if (args.take('-')) mode = 'remove';
  const isSilent = args.oneOf(['FLAGS', 'FLAGS.SILENT']) === 'FLAGS.SILENT';
  return { set, unchangedSince, mode, isSilent, flags: parseFlags(args.space()) };
}
