/** Builds the messages that the tests read. */
import { parseMessage, summarize } from '../src/index.ts';

/** Each character is one byte, so that tests can hold 8-bit text. */
export const bytes = (...lines) => Buffer.from(lines.join('\r\n'), 'latin1');
export const parse = (...lines) => parseMessage(bytes(...lines));
export const summaryOf = (...lines) => summarize(parse(...lines));
export const bodyOf = (part) => part.raw.toString('latin1', part.bodyStart, part.end);
export const leaf = (type, body, ...headers) => [`Content-Type: ${type}`, ...headers, '', body].join('\r\n');

let boundaries = 0;

export function multipart(subtype, ...parts) {
  const boundary = `b${boundaries++}`;
  const body = parts.map((part) => `--${boundary}\r\n${part}\r\n`).join('');
  return leaf(`multipart/${subtype}; boundary=${boundary}`, `${body}--${boundary}--`);
}
