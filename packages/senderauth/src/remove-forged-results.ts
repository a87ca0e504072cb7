/** Removes the Authentication-Results fields that claim to be ours (RFC 8601 section 5). */
import { domainToASCII } from 'node:url';
import { asText } from '@postern/mime';
import type { Field, SplitMessage } from './split-message.ts';

/** Some readers take a bare CR for a line break, so a field can begin inside another. */
const RESULTS_FIELD = /(?:^|\r)authentication-results[ \t\r\n]*:/gi;
/** Far more than a host name needs, however it is spelt. */
const MAX_ID_LENGTH = 512;

/** Gives the message's own buffer when nothing in it was forged. */
export function removeForgedResults(message: SplitMessage, hostname: string): Buffer {
  const { bytes, fields } = message;
  const kept: Buffer[] = [];
  let keepFrom = 0;
  for (const [index, field] of fields.entries()) {
    const forgedAt = findForgery(field, hostname);
    if (forgedAt === undefined) continue;
    const textEnd = field.start + field.text.length;
    const fieldEnd = fields[index + 1]?.start ?? (bytes.indexOf('\n', textEnd) + 1 || textEnd);
    kept.push(bytes.subarray(keepFrom, field.start + forgedAt));
    keepFrom = forgedAt === 0 ? fieldEnd : textEnd;
  }
  return kept.length === 0 ? bytes : Buffer.concat([...kept, bytes.subarray(keepFrom)]);
}

function findForgery({ text }: Field, hostname: string): number | undefined {
  if (!/authentication-results/i.test(text)) return undefined;
  const matches = [...text.matchAll(RESULTS_FIELD)];
  const forged = matches.find((match, index) => {
    const value = text.slice(match.index + match[0].length, matches[index + 1]?.index);
    return authservId(value) === domainToASCII(hostname);
  });
  return forged?.index;
}

/** The first word of the value, as the most forgiving reader would understand it. */
function authservId(value: string): string {
  const decoded = asText(Buffer.from(value, 'latin1').toString());
  const start = skipComments(decoded);
  const unquoted = decoded.slice(start, start + MAX_ID_LENGTH).replaceAll(/["\\]/g, '');
  const word = /^\s*([^\s\p{Cc};(/]*)/u.exec(unquoted)?.[1] ?? '';
  return domainToASCII(word).replace(/\.$/, '');
}

/** The index of the first character after leading white space and comments (RFC 5322 section 3.2.2). */
function skipComments(text: string): number {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === '(') depth++;
    else if (depth === 0 && !/[\s\p{Cc}]/u.test(character)) return at;
    else if (character === ')') depth--;
    else if (character === '\\') at++;
  }
  return text.length;
}
