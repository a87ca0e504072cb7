/** RFC 5173. */
import { decodeText, htmlToText, parseAttached, type Part } from '@postern/mime';
import type { Arguments } from './arguments.ts';
import { SIEVE_LIMITS } from './limits.ts';
import { readMatcher } from './matcher.ts';
import type { Run, Test } from './run.ts';

export function compileBodyTest(args: Arguments): Test {
  args.need('body');
  const matcher = readMatcher(args, { setsCaptures: false });
  const types = args.tagged('content', args.strings);
  const transform = types ? 'content' : (args.choice('raw', 'text') ?? 'text');
  const keys = args.strings();

  return (run) => {
    const { message } = run.input;
    const wanted = types?.map((type) => type(run).toLowerCase()) ?? ['text'];
    const values = run.remember(`body ${transform} ${wanted.join()}`, () => {
      if (transform === 'raw') return [bytesOf(message, message.bodyStart, message.end)];
      const parts = [...partsWithin(run, message)].filter((part) => wanted.some((type) => hasType(part, type)));
      const texts = parts.map((part) => contentOf(part, transform));
      for (const text of texts) run.spend(4 * text.length);
      return texts;
    });
    return matcher.matches(
      run,
      values,
      keys.map((key) => key(run)),
    );
  };
}

function* partsWithin(run: Run, part: Part): Generator<Part> {
  run.spend(1000);
  yield part;
  const attached = parseAttached(part);
  for (const child of attached ? [attached] : part.children) yield* partsWithin(run, child);
}

function hasType({ type }: Part, wanted: string): boolean {
  return wanted === '' || type === wanted || type.startsWith(`${wanted}/`);
}

/** RFC 5173 §5.2: of a multipart its preamble, and of an attached message its header. */
function contentOf(part: Part, transform: 'content' | 'text'): string {
  const [first] = part.children;
  if (first) return bytesOf(part, part.bodyStart, first.headerStart);
  const attached = parseAttached(part);
  if (attached) return bytesOf(attached, attached.headerStart, attached.bodyStart);

  const { text } = decodeText(part, SIEVE_LIMITS.bodyBytes);
  return (transform === 'text' && part.type === 'text/html' ? htmlToText(text) : text).replaceAll('\n', '\r\n');
}

function bytesOf({ raw }: Part, start: number, end: number): string {
  return raw.toString('utf8', start, Math.min(end, start + SIEVE_LIMITS.bodyBytes));
}
