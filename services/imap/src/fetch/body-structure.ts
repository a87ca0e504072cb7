/** BODY and BODYSTRUCTURE (RFC 9051 §7.5.2). Sizes are those of the sections that FETCH gives. */
import { type Part, parseAttached, writtenParameters } from '@postern/mime';
import { nstring, utf8 } from '../syntax/strings.ts';
import { formatEnvelope, writtenField } from './envelope.ts';

export interface StructureForm {
  isExtended: boolean;
  /** Only IMAP4rev2 looks into message/global. */
  isRev2: boolean;
}

const LF = 0x0a;

export function formatStructure(part: Part, form: StructureForm): string {
  const [type = '', subtype = ''] = part.type.split('/');
  const text = (key: string) => nstring(writtenField(part, key));
  const extensions = () => `${formatDisposition(part)} ${formatLanguages(part)} ${text('content-location')}`;
  const parameters = parametersOf(part, 'content-type');

  if (part.children.length > 0) {
    const parts = `${part.children.map((child) => formatStructure(child, form)).join('')} ${nstring(subtype)}`;
    return form.isExtended ? `(${parts} ${formatParameters(parameters)} ${extensions()})` : `(${parts})`;
  }

  if (type === 'text') parameters.charset ??= 'us-ascii';
  const isMessage = part.type === 'message/rfc822' || (form.isRev2 && part.type === 'message/global');
  const inner = isMessage ? parseAttached(part) : null;
  const fields = [
    // A message part must describe its content, which one past the nesting limit cannot.
    isMessage && !inner ? '"application" "octet-stream"' : `${nstring(type)} ${nstring(subtype)}`,
    formatParameters(parameters),
    text('content-id'),
    text('content-description'),
    nstring(utf8(part.encoding)),
    part.end - part.bodyStart,
  ];
  if (inner) fields.push(formatEnvelope(inner), formatStructure(inner, form));
  if (inner || type === 'text') fields.push(countLines(part));
  if (form.isExtended) fields.push(text('content-md5'), extensions());
  return `(${fields.join(' ')})`;
}

function parametersOf({ headers }: Part, key: string): Record<string, string> {
  const header = headers.find((each) => each.key === key);
  return header ? writtenParameters(header.value) : {};
}

/** Continuations are joined, and text beyond ASCII goes as in RFC 2231. */
function formatParameters(parameters: Record<string, string>): string {
  const escape = (byte: string) => `%${Buffer.from(byte, 'latin1').toString('hex').toUpperCase()}`;
  const pairs = Object.entries(parameters).map(([name, value]) =>
    /[^\t -~]/.test(value) ? [`${name}*`, `utf-8''${utf8(value).replace(/[^\w.-]/g, escape)}`] : [name, value],
  );
  return pairs.length > 0 ? `(${pairs.flat().map(nstring).join(' ')})` : 'NIL';
}

function formatDisposition(part: Part): string {
  if (part.disposition === null) return 'NIL';
  return `(${nstring(utf8(part.disposition))} ${formatParameters(parametersOf(part, 'content-disposition'))})`;
}

function formatLanguages(part: Part): string {
  const tags = writtenField(part, 'content-language')
    ?.split('(', 1)[0]
    ?.match(/[\w-]+/g);
  return tags ? `(${tags.map(nstring).join(' ')})` : 'NIL';
}

function countLines({ raw, bodyStart, end }: Part): number {
  let lines = 0;
  for (let at = raw.indexOf(LF, bodyStart); at !== -1 && at < end; at = raw.indexOf(LF, at + 1)) lines++;
  return lines;
}
