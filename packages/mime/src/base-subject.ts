/**
 * The subject by which messages are threaded and sorted (RFC 5256 section 2.1, RFC 8621 section 3): case folded, white
 * space collapsed, and without the reply and forward prefixes of any common language or leading `[tags]`.
 */
import { normalize } from './normalize.ts';

const REPLY_WORDS =
  're|aw|antw|antwort|sv|vs|r|rif|res|odp|ynt|vá|atb|απ|σχετ|отв|ответ|відп|השב|رد|回复|回覆|答复|答覆|返信|답장|회신';
const FORWARD_WORDS =
  'fw|fwd|wg|tr|rv|enc|vb|vl|fs|i|pd|doorst|ilt|továbbítás|πρθ|пересл|הועבר|转发|轉發|轉寄|転送|전달';
const TAG = String.raw`\[[^\[\]]*\]`;

const PREFIX = new RegExp(String.raw`(?:${REPLY_WORDS}|${FORWARD_WORDS})\.? ?(?:${TAG}|\(\d+\)|[*^]\d+)? ?: ?`, 'y');
const LEADING_TAG = new RegExp(`${TAG} ?`, 'y');
const TRAILER = '(fwd)';
const WRAPPER = '[fwd:';

/** `subject` is decoded text, as `asText` gives it. */
export function baseSubject(subject: string): string {
  const text = normalize(subject, 'NFKC').toLowerCase().replace(/\s+/g, ' ');
  let start = 0;
  let end = text.length;

  while (start < end) {
    if (text[start] === ' ') {
      start++;
    } else if (text[end - 1] === ' ') {
      end--;
    } else if (text.endsWith(TRAILER, end)) {
      end -= TRAILER.length;
    } else {
      const afterPrefix = endOfMatch(PREFIX, text, start);
      const afterTag = endOfMatch(LEADING_TAG, text, start);
      if (afterPrefix > start) {
        start = afterPrefix;
      } else if (afterTag > start && afterTag < end) {
        start = afterTag; // A tag with nothing after it is the subject.
      } else if (text.startsWith(WRAPPER, start) && text[end - 1] === ']') {
        start += WRAPPER.length;
        end--;
      } else {
        break;
      }
    }
  }
  return text.slice(start, Math.max(start, end));
}

function endOfMatch(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}
