import type { Part } from '@postern/mime';
import { COLUMNS, type Fragment } from './filter.ts';
import { textOf, valueOf } from './message-text.ts';
import { foldText } from './tokenize.ts';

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
  return root.headers.filter(({ key }) => key === name).map(valueOf);
}

function comparable(text: string): string {
  return foldText(text).replace(/\s{2,}|[^\S ]/g, ' ');
}
