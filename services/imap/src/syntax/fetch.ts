/** The arguments of FETCH (RFC 9051 §6.4.5, RFC 3516, RFC 7162 §3.1.4, RFC 8474). */
import { Bad } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Arguments } from './arguments.ts';
import { parseSequenceSet, type SequenceSet } from './sequence-set.ts';
import { astring } from './strings.ts';

const ATTRIBUTES = ['UID', 'FLAGS', 'INTERNALDATE', 'RFC822.SIZE', 'MODSEQ', 'EMAILID', 'THREADID'] as const;
const DESCRIPTIONS = ['ENVELOPE', 'BODY', 'BODYSTRUCTURE'] as const;
const SECTION_TEXTS = ['HEADER', 'HEADER.FIELDS', 'HEADER.FIELDS.NOT', 'TEXT', 'MIME'] as const;

/** Known without reading the message. */
export type Attribute = (typeof ATTRIBUTES)[number];
export type Description = (typeof DESCRIPTIONS)[number];

export interface Section {
  /** What the response calls it. */
  label: string;
  form: 'BODY' | 'BINARY' | 'BINARY.SIZE';
  path: number[];
  text?: (typeof SECTION_TEXTS)[number];
  /** In lower case. */
  fields?: Set<string>;
  partial?: { start: number; length: number };
  marksSeen: boolean;
}

export interface FetchRequest {
  set: SequenceSet;
  attributes: Set<Attribute>;
  descriptions: Description[];
  sections: Section[];
  changedSince?: number;
  wantsVanished: boolean;
}

const FAST = ['FLAGS', 'INTERNALDATE', 'RFC822.SIZE'];
const MACROS = new Map([
  ['FAST', FAST],
  ['ALL', [...FAST, 'ENVELOPE']],
  ['FULL', [...FAST, 'ENVELOPE', 'BODY']],
]);
const OLD_SECTIONS = new Map<string, Section>([
  ['RFC822', { label: 'RFC822', form: 'BODY', path: [], marksSeen: true }],
  ['RFC822.HEADER', { label: 'RFC822.HEADER', form: 'BODY', path: [], text: 'HEADER', marksSeen: false }],
  ['RFC822.TEXT', { label: 'RFC822.TEXT', form: 'BODY', path: [], text: 'TEXT', marksSeen: true }],
]);

export function parseFetch(args: Arguments): FetchRequest {
  const set = parseSequenceSet(args.space());
  const item = () => parseItem(args);
  const items = (args.space().next === '(' ? args.filledList(item, LIMITS.fetchItems) : [item()]).flat();
  const request: FetchRequest = { set, attributes: new Set(), descriptions: [], sections: [], wantsVanished: false };

  for (const each of new Set(items)) {
    const attribute = ATTRIBUTES.find((name) => name === each);
    const description = DESCRIPTIONS.find((name) => name === each);
    if (typeof each !== 'string') request.sections.push(each);
    else if (attribute) request.attributes.add(attribute);
    else if (description) request.descriptions.push(description);
    else throw new Bad('There is no such FETCH item.');
  }
  if (args.more()) {
    args.filledList(() => {
      if (args.oneOf(['CHANGEDSINCE', 'VANISHED']) === 'VANISHED') request.wantsVanished = true;
      else request.changedSince = args.space().number63();
    });
  }
  return request;
}

function parseItem(args: Arguments): string | string[] | Section {
  const name = args.word();
  if (!args.take('[')) return MACROS.get(name) ?? OLD_SECTIONS.get(name) ?? name;

  const form = name.replace(/\.PEEK$/, '');
  if (form !== 'BODY' && form !== 'BINARY' && name !== 'BINARY.SIZE') throw new Bad('There is no such FETCH item.');
  const section: Section = {
    label: '',
    form: form === 'BODY' || form === 'BINARY' ? form : 'BINARY.SIZE',
    path: [],
    marksSeen: name === 'BODY' || name === 'BINARY',
  };
  section.label = `${form}[${args.next === ']' ? '' : parseSection(args, section)}]`;
  args.expect(']');

  if (section.form !== 'BINARY.SIZE' && args.take('<')) {
    section.partial = { start: args.number63(), length: args.expect('.').number63(1) };
    section.label += `<${section.partial.start}>`;
    args.expect('>');
  }
  return section;
}

/** Fills `section` in, and gives what stands between the brackets of the response. */
function parseSection(args: Arguments, section: Section): string {
  while (/\d/.test(args.next)) {
    section.path.push(args.number(1));
    if (!args.take('.')) return section.path.join('.');
  }
  section.text = args.oneOf(SECTION_TEXTS);
  if (section.form !== 'BODY') throw new Bad('BINARY takes only a part number.');
  if (section.text === 'MIME' && section.path.length === 0) throw new Bad('MIME needs a part number.');

  const label = [...section.path, section.text].join('.');
  if (!section.text.startsWith('HEADER.')) return label;
  const names = args.space().filledList(() => args.astring().toString('latin1'), LIMITS.headerFields);
  section.fields = new Set(names.map((field) => field.toLowerCase()));
  return `${label} (${names.map(astring).join(' ')})`;
}
