import type { Address } from '../server/types.ts';

const ENTRY = /(?:"[^"]*"|[^,;\n\t])+/g;
const NAMED = /^(.*?)<([^<>]*)>$/s;

/** Addresses as people type or paste them. What is no address is kept, so that it can be shown as wrong. */
export function parseAddresses(text: string): Address[] {
  const entries = (text.match(ENTRY) ?? []).map((entry) => entry.trim()).filter(Boolean);
  const addresses: Address[] = [];
  let surname = '';
  for (const [index, entry] of entries.entries()) {
    // Outlook writes a name as `Surname, Given <address>`, without quotes.
    const isSurname = !/[@<]/.test(entry) && NAMED.test(entries[index + 1] ?? '');
    if (!isSurname) addresses.push(...addressesIn(surname + entry));
    surname = isSurname ? `${entry}, ` : '';
  }
  return addresses;
}

function addressesIn(entry: string): Address[] {
  const [, name = '', email] = NAMED.exec(entry) ?? [];
  if (email !== undefined) return [{ name: name.replaceAll('"', '').trim() || null, email: email.trim() }];
  const words = entry.split(/\s+/);
  const emails = words.every((word) => word.includes('@')) ? words : [entry];
  return emails.map((each) => ({ name: null, email: each }));
}

export function isAddress({ email }: Address): boolean {
  return /^[^\s@<>]+@[^\s@<>.]+(\.[^\s@<>.]+)*$/.test(email);
}
