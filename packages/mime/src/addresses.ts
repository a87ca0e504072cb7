/**
 * The Addresses and GroupedAddresses forms of a raw header value (RFC 8621 sections 4.1.2.3 and 4.1.2.4), best effort.
 * The list is split first and names are decoded after, so nothing encoded can become an address.
 */
import { addressTokens, type Token } from './address-tokens.ts';
import { decodeWords } from './encoded-words.ts';
import { unescapePairs, withoutComments } from './lexical.ts';
import { normalize } from './normalize.ts';

export interface Address {
  name: string | null;
  email: string;
}

export interface AddressGroup {
  /** Null for a run of addresses that belong to no group. */
  name: string | null;
  addresses: Address[];
}

/** Its name may hold encoded words. */
export interface WrittenAddress extends Address {
  /** The obsolete source route, such as `@a.example,@b.example`. */
  route?: string;
}

export interface WrittenGroup extends AddressGroup {
  addresses: WrittenAddress[];
}

export function asAddresses(value: string): Address[] {
  const addresses: Address[] = [];
  for (const group of asGroupedAddresses(value)) {
    for (const address of group.addresses) addresses.push(address);
  }
  return addresses;
}

export function asGroupedAddresses(value: string): AddressGroup[] {
  return writtenAddresses(value).map((group) => ({
    name: group.name && decodeName(group.name),
    addresses: group.addresses.map(({ name, email }) => ({ name: (name && decodeName(name)) || null, email })),
  }));
}

/** The list with nothing decoded, as IMAP's ENVELOPE gives it. */
export function writtenAddresses(value: string): WrittenGroup[] {
  const groups: WrittenGroup[] = [];
  let name: string | null = null;
  let addresses: WrittenAddress[] = [];
  let pending: Token[] = [];
  let hasAddress = false;

  const endMailbox = () => {
    for (const address of readMailboxes(pending)) addresses.push(address);
    pending = [];
    hasAddress = false;
  };
  const endGroup = () => {
    if (name !== null || addresses.length > 0) groups.push({ name, addresses });
    name = null;
    addresses = [];
  };

  for (const token of addressTokens(value)) {
    if (token.kind === ':' && !hasAddress && name === null) {
      endGroup();
      name = phrase(pending) ?? '';
      pending = [];
    } else if (token.kind === ';') {
      endMailbox(); // Outside a group, this is how Outlook users part addresses.
      if (name !== null) endGroup();
    } else if (token.kind === ',' && hasAddress) {
      endMailbox();
    } else {
      pending.push(token);
      hasAddress ||= token.kind === 'angle' || isBareAddress(token);
    }
  }
  endMailbox();
  endGroup();
  return groups;
}

/** `tokens` may hold commas with no address before them: those of `Roe, Ann <ann@…>`, or of a list of local names. */
function readMailboxes(tokens: Token[]): WrittenAddress[] {
  if (tokens.some((token) => token.kind === 'angle')) return namedMailboxes(tokens);
  return splitAtCommas(tokens).flatMap(bareMailboxes);
}

function namedMailboxes(tokens: Token[]): WrittenAddress[] {
  const addresses: WrittenAddress[] = [];
  let nameStart = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.kind !== 'angle') continue;
    const name = phrase(tokens.slice(nameStart, index)) ?? comment(tokens[index + 1]);
    const address = angleAddress(token.text);
    if (address.email || name) addresses.push({ name, ...address });
    nameStart = index + 1;
  }
  return addresses;
}

/** Addresses without angle brackets: one, one beside a name, or several that lack their commas. */
function bareMailboxes(tokens: Token[]): Address[] {
  const runs: Token[][] = [];
  let previous: Token | undefined;
  for (const token of tokens) {
    if (token.kind === 'comment') continue;
    // RFC 5322 section 4.4 allows white space around the dots and the at sign.
    const continues = previous && (!token.followsSpace || /^[.@]/.test(token.text) || /[.@]$/.test(previous.text));
    if (continues) runs.at(-1)?.push(token);
    else runs.push([token]);
    previous = token;
  }
  if (runs.length === 0) return [];

  const remark = comment(tokens.findLast((token) => token.kind === 'comment'));
  const emails = runs.filter((run) => run.some(isBareAddress)).map(addrSpec);
  if (emails.length === 0) return [{ name: remark, email: runs.map(addrSpec).join(' ') }];

  const name = phrase(runs.filter((run) => !run.some(isBareAddress)).flat()) ?? remark;
  return emails.map((email, index) => ({ name: index === 0 ? name : null, email }));
}

function isBareAddress(token: Token): boolean {
  return token.kind === 'word' && token.text.includes('@') && !token.text.startsWith('=?');
}

function addrSpec(tokens: Token[]): string {
  return tokens.map((token) => (token.kind === 'quoted' ? `"${token.text}"` : token.text)).join('');
}

/** Drops the comments and white space, and sets apart the source route, that RFC 5322 section 4.4 allows. */
function angleAddress(text: string): Omit<WrittenAddress, 'name'> {
  if (!/[\s(:]/.test(text) || text.includes('"')) return { email: text.trim() };
  const address = withoutComments(text).replace(/\s+/g, ' ').trim();
  const [, route, email = ''] = /^(?:(@[^:]*):)?(.*)/s.exec(address.replace(/ ?([.@]) ?/g, '$1')) ?? [];
  return route === undefined ? { email } : { email, route };
}

function phrase(tokens: Token[]): string | null {
  let text = '';
  for (const token of tokens) {
    if (token.kind === 'comment' || (token.kind === ',' && text === '')) continue;
    if (token.followsSpace && text !== '') text += ' ';
    text += token.kind === 'quoted' ? unescapePairs(token.text) : token.text;
  }
  return text.trim() || null;
}

function comment(token: Token | undefined): string | null {
  return token?.kind === 'comment' ? unescapePairs(token.text).trim() || null : null;
}

function decodeName(text: string): string {
  return normalize(decodeWords(text).trim());
}

function splitAtCommas(tokens: Token[]): Token[][] {
  const pieces: Token[][] = [[]];
  for (const token of tokens) {
    if (token.kind === ',') pieces.push([]);
    else pieces.at(-1)?.push(token);
  }
  return pieces;
}
