/** Refuses a message that loops or is past a limit, before any costly work. Broken MIME is no reason. */
import { exceededLimit, MAX_HOPS, MIME_LIMITS } from '@postern/mime';
import { exceededSignatureLimit, type SplitMessage } from '@postern/senderauth';
import { Reply } from '@postern/smtp';

const MAX_FIELDS = 5000;

export const HEADER_TOO_LARGE = pastLimit(`Message headers are larger than ${MIME_LIMITS.headerBytes} bytes`);

export function checkContent(message: SplitMessage): Reply | undefined {
  const { fields, bytes } = message;
  // Counting is the only test: mail that users forward to themselves may well have a Delivered-To that names them.
  if (fields.filter(({ name }) => name === 'received').length >= MAX_HOPS) {
    return new Reply(554, '5.4.6', `Mail loop: the message has passed ${MAX_HOPS} servers`);
  }
  if (fields.length > MAX_FIELDS) return pastLimit(`Message has more than ${MAX_FIELDS} header fields`);

  const signatures = exceededSignatureLimit(message);
  if (signatures) return pastLimit(`Message has ${signatures}`);
  const structure = exceededLimit(bytes);
  return structure ? pastLimit(structure) : undefined;
}

function pastLimit(words: string): Reply {
  return new Reply(552, '5.3.4', words);
}
