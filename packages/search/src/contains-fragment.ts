import { asAddresses, type Part } from '@postern/mime';
import { COLUMNS, type Fragment } from './filter.ts';
import { textOf, valueOf, withUnicodeAddresses } from './message-text.ts';
import { foldText } from './tokenize.ts';

const ADDRESS_FIELDS = new Set(['from', 'to', 'cc', 'bcc']);

/** Whether a message holds a fragment, found by reading it. Any run of white space matches any other. */
export function containsFragment(root: Part, fragment: Fragment): boolean {
  const wanted = comparable(fragment.text);
  return placesOf(root, fragment).some((text) => comparable(text).includes(wanted));
}

function placesOf(root: Part, fragment: Fragment): string[] {
  if (fragment.field === 'body') return [textOf(root, Infinity).body];
  if (fragment.field === 'text') {
    const text = textOf(root, Infinity);
    const lines = root.headers.map((header) => `${header.key}: ${valueOf(header)}`);
    return [...lines, text.headers, ...COLUMNS.map((column) => text[column])];
  }
  const name = fragment.field === 'header' ? fragment.name.toLowerCase() : fragment.field;
  const headers = root.headers.filter(({ key }) => key === name);
  // An address may be written with comments and white space inside it.
  const addresses = ADDRESS_FIELDS.has(name) ? headers.flatMap(({ value }) => asAddresses(value)) : [];
  return [...headers.map(valueOf), ...addresses.map(({ email }) => withUnicodeAddresses(email))];
}

function comparable(text: string): string {
  return foldText(text).replace(/\s{2,}|[^\S ]/g, ' ');
}
