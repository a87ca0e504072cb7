import type { Address } from '../server/types.ts';

const ENTRY = /(?:"[^"]*"|[^,;\n\t])+/g;
const NAMED = /^(.*?)<([^<>]*)>$/;

/** Addresses as people type or paste them. What is no address is kept, so that it can be shown as wrong. */
export function parseAddresses(text: string): Address[] {
  const entries = (text.match(ENTRY) ?? []).map((entry) => entry.trim()).filter(Boolean);
  const addresses: Address[] = [];
  let surname = '';
  for (const [index, entry] of entries.entries()) {
    const [, name, email] = NAMED.exec(entry) ?? [];
    const words = entry.split(/\s+/);
    // Outlook writes a name as `Surname, Given <address>`, without quotes.
    const isSurname = !entry.includes('@') && NAMED.test(entries[index + 1] ?? '');
    if (email !== undefined)
      addresses.push({ name: (surname + name).replaceAll('"', '').trim() || null, email: email.trim() });
    else if (words.every((word) => word.includes('@')))
      addresses.push(...words.map((word) => ({ name: null, email: word })));
    else if (!isSurname) addresses.push({ name: null, email: entry });
    surname = isSurname ? `${entry}, ` : '';
  }
  return addresses;
}

export function isAddress({ email }: Address): boolean {
  return /^[^\s@<>]+@[^\s@<>.]+(\.[^\s@<>.]+)*$/.test(email);
}
