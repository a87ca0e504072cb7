/** The arguments of APPEND (RFC 9051 §6.3.12, RFC 3502, RFC 3516, RFC 6855 §4). */
import { No } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Arguments } from './arguments.ts';
import { parseDateTime } from './dates.ts';
import { type Flags, parseFlags } from './flags.ts';
import { type Dialect, parseMailboxName } from './mailbox-name.ts';

export interface Appended extends Flags {
  receivedAt: number | undefined;
  bytes: Buffer;
  /** It came as a literal8, whose parts need no transfer encoding. */
  isBinary: boolean;
}

export function parseAppend(args: Arguments, dialect: Dialect): { path: string; messages: Appended[] } {
  const path = parseMailboxName(args.space(), dialect);
  const messages = [parseMessage(args.space())];
  while (args.more()) {
    if (messages.push(parseMessage(args)) > LIMITS.appendMessages) {
      throw new No('LIMIT', `One APPEND may bring ${LIMITS.appendMessages} messages.`);
    }
  }
  return { path, messages };
}

function parseMessage(args: Arguments): Appended {
  const flags = args.next === '(' ? parseFlags(args) : undefined;
  if (flags) args.space();
  const receivedAt = args.next === '"' ? parseDateTime(args) : undefined;
  if (receivedAt !== undefined) args.space();

  const isWrapped = args.take('UTF8 (');
  const isBinary = args.take('~');
  const bytes = args.literal();
  if (isWrapped) args.expect(')');
  return { keywords: [], isDeleted: false, ...flags, receivedAt, bytes, isBinary };
}
