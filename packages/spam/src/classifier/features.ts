/**
 * What the classifier sees of a message: its content, header, links and authentication. It does not see when or for whom
 * the message arrived, nor the marks of a mail store or another filter: those would tell where the examples were
 * collected, not what spam is like.
 */
import { asText, type Header, htmlToText, lastHeader, leaves, type Part } from '@postern/mime';
import type { BodyText } from '../body-texts.ts';
import { FeatureSet, hashText, mix, PLAIN, STRONG, WEAK } from './feature-set.ts';

const MAX_FIELDS = 100;
const MAX_FIELD_LENGTH = 300;
const MAX_PARTS = 10;
const OPENING_LENGTH = 4000;
const CLOSING_LENGTH = 2000;
const SHAPES_LENGTH = 1000;
const MARKUP_LENGTH = 2000;

const BODY = hashText('body');
const MARKUP = hashText('markup');
const LINK = hashText('link');
const RESULTS = hashText('results');

const LOCAL_MARK =
  /^(x-)?(spam|rspamd|bogosity|postern|delivered-to|original-to|envelope-to|delivery-date|keywords|status|u?idl?$|mozilla|gmail-labels|virus|sieve|content-length|lines$)/;
/** A list gives the same fields to all its mail, spam included, and they would outvote the rest. */
const LIST_FIELD = /^(list-|x-beenthere|x-mailman|errors-to|sender|precedence|x-loop|mailing-list)/;
/** Only the form of their values counts. */
const OPAQUE_FIELD = /date$|time$|^(to|cc|bcc)$|^arc-|signature$|^authentication-results$/;
const TELLING_FIELDS = new Set(['subject', 'from', 'message-id', 'content-type', 'x-mailer', 'user-agent']);
const ADDRESSING_FIELDS = new Set(['to', 'from', 'reply-to', 'return-path', 'subject', 'message-id', 'date']);
const LOCAL_HOP = /localhost|127\.0\.0\.1|\bwith (?:imap|pop3|lmtp)/i;

let collector: FeatureSet | undefined;

export function featuresOf(message: Part, texts: BodyText[]): Int32Array {
  const set = (collector ??= new FeatureSet());
  addHeader(set, message.headers.slice(0, MAX_FIELDS));
  for (const { type, encoding, charset } of leaves(message).slice(0, MAX_PARTS)) {
    set.add(hashText(`${type} ${encoding} ${charset}`));
  }
  for (const text of texts.slice(0, 2)) addBody(set, text);
  addConsistency(set, message.headers, texts);
  return set.take();
}

function addHeader(set: FeatureSet, headers: Header[]): void {
  let previous = 0;
  for (const { name, key, value } of headers) {
    if (key === 'received') addRelay(set, value);
    if (key === 'authentication-results') addResults(set, value);
    if (key === 'received' || LOCAL_MARK.test(key)) continue;

    const place = hashText(key);
    const spelling = hashText(name);
    set.add(spelling, STRONG);
    set.add(mix(previous, spelling), STRONG);
    previous = place;
    set.addShape(place, value);
    if (key === 'date') set.add(mix(place, hashText(/[+-]\d{4}/.exec(value)?.[0] ?? '')));
    if (ADDRESSING_FIELDS.has(key)) set.addShapes(place + 1, value.slice(0, MAX_FIELD_LENGTH));
    if (OPAQUE_FIELD.test(key) || LIST_FIELD.test(key)) continue;

    const opening = value.slice(0, MAX_FIELD_LENGTH);
    const text = opening.includes('=?') ? asText(opening) : opening;
    set.addWords(place, text, key === 'subject' ? STRONG : PLAIN);
    if (key === 'subject') set.addWords(BODY, text, STRONG, { withPairs: true });
    if (TELLING_FIELDS.has(key)) set.addRuns(place, text);
  }
}

/** The host that handed the message on. The receiving host, the recipient and the date are left out. */
function addRelay(set: FeatureSet, value: string): void {
  const hop = value.slice(0, MAX_FIELD_LENGTH);
  if (LOCAL_HOP.test(hop)) return;
  const place = hashText('received');
  const by = hop.search(/\sby\s|;|$/);
  set.addWords(place, hop.slice(0, by));
  set.addShape(place, hop.slice(0, by));
  set.addWords(
    place + 2,
    hop
      .slice(by)
      .replace(/^\sby\s+\S+/, '')
      .replace(/(\sfor\s|;).*/s, ''),
    STRONG,
  );
}

/** Whether the fields agree with each other. Forged ones often do not. */
function addConsistency(set: FeatureSet, headers: Header[], texts: BodyText[]): void {
  const valueOf = (key: string) => lastHeader(headers, key)?.value.slice(0, 10 * MAX_FIELD_LENGTH) ?? '';
  const domainIn = (key: string) => /@(?:[\w-]+\.)*?([\w-]+\.[\w-]+)(?![\w.-])/.exec(valueOf(key))?.[1]?.toLowerCase();
  const add = (fact: string, value: unknown) => set.add(hashText(`${fact} ${String(value)}`));

  const author = domainIn('from') ?? '@';
  for (const key of ['message-id', 'return-path', 'reply-to', 'to']) {
    const domain = domainIn(key);
    add(key, domain && domain === author);
  }
  add(
    'relayed',
    headers.some(({ key, value }) => key === 'received' && value.includes(author)),
  );
  add(
    'mentioned',
    texts.some(({ text }) => text.includes(author)),
  );
  add('addressees', Math.round(Math.log2(`${valueOf('to')}${valueOf('cc')}`.split('@').length)));

  const firstHop = valueOf('received');
  const lag = (Date.parse(firstHop.slice(firstHop.lastIndexOf(';') + 1)) - Date.parse(valueOf('date'))) / 600_000;
  add('lag', Math.sign(lag) * Math.round(Math.log1p(Math.abs(lag))));
}

function addResults(set: FeatureSet, value: string): void {
  for (const [result] of value.matchAll(/\b(?:spf|dkim|dmarc|arc)=\w+/g)) set.add(mix(RESULTS, hashText(result)));
}

function addBody(set: FeatureSet, { text, isHtml }: BodyText): void {
  const hasMarkup = isHtml || /<(?:html|body|font|br|p|table)\b/i.test(text);
  const words = hasMarkup ? htmlToText(text, { maxLength: OPENING_LENGTH + CLOSING_LENGTH }) : text;
  // The end of a long message is where it says how to unsubscribe.
  for (const stretch of [words.slice(0, OPENING_LENGTH), words.slice(OPENING_LENGTH).slice(-CLOSING_LENGTH)]) {
    set.addWords(BODY, stretch, STRONG, { withPairs: true });
  }
  set.addShapes(BODY + 1, words.slice(0, SHAPES_LENGTH));
  for (const [, host = ''] of text.matchAll(/:\/\/([\w.@:%-]{1,100})/g)) {
    set.add(mix(LINK, hashText(host)), STRONG);
    set.addShape(LINK, host);
  }
  if (!hasMarkup) return;

  let length = 0;
  for (const [tag] of text.matchAll(/<[^<>]{1,500}>/g)) {
    set.addWords(MARKUP, tag, WEAK);
    length += tag.length;
    if (length > MARKUP_LENGTH) break;
  }
}
