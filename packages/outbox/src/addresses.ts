/** Who may be written to, and as whom an account may write. */
import type { Account, Directory } from '@postern/directory';
import { asAddresses, type Header } from '@postern/mime';
import { canonicalDomain, domainOf } from '@postern/platform';
import { LOCAL, type OutboxParts, SendRefusal } from './model.ts';

// RFC 5321's dot-string or quoted string, with RFC 6531's UTF-8. Misplaced dots are for the other side to judge.
const LOCAL_PART = /^(?:[^\s"(),:;<>@[\\\]]+|"(?:[^"\\<>]|\\[^<>])+")$/;
const MAX_ADDRESS_BYTES = 254;
const MAX_AUTHORS_LENGTH = 8192;

export type Addressee = { address: string; destination: string } | 'malformed' | 'unknown';

/** The address as it goes on the wire: the domain in punycode, and the local part untouched. Null if it is none. */
export function wireAddress(given: string): string | null {
  const at = given.lastIndexOf('@');
  const [local, domain] = [given.slice(0, Math.max(at, 0)), canonicalDomain(given.slice(at + 1))];
  if (domain === null || !LOCAL_PART.test(local) || /\p{Cc}|\p{Cs}/u.test(local)) return null;
  const address = `${local}@${domain}`;
  return Buffer.byteLength(address) <= MAX_ADDRESS_BYTES ? address : null;
}

export async function findAddressee(directory: Directory, given: string): Promise<Addressee> {
  const address = given.toLowerCase() === 'postmaster' ? given : wireAddress(given);
  if (address === null) return 'malformed';
  if (address.includes('@') && !(await directory.domains.has(domainOf(address)))) {
    return { address, destination: domainOf(address) };
  }
  return (await directory.resolveRecipient(address)).kind === 'local' ? { address, destination: LOCAL } : 'unknown';
}

/** As `findAddressee`, for a sender who is there to be told that a local mailbox is full. */
export async function findRecipient({ directory, mailstore }: OutboxParts, given: string): Promise<Addressee | 'full'> {
  const found = await findAddressee(directory, given);
  if (typeof found === 'string' || found.destination !== LOCAL) return found;
  const resolution = await directory.resolveRecipient(found.address);
  if (resolution.kind !== 'local' || resolution.forwards.length > 0) return found;
  for (const account of resolution.accounts) if (await mailstore.hasRoom(account)) return found;
  return 'full';
}

/** An account may write as any address whose mail it gets. */
export async function maySendAs(directory: Directory, account: Account, address: string): Promise<boolean> {
  if (wireAddress(address) === null) return false;
  const resolution = await directory.resolveRecipient(address);
  return resolution.kind === 'local' && resolution.accounts.some(({ id }) => id === account.id);
}

/** Checks that the header names no author but the account, and returns the domain of its From. */
export async function checkAuthors(directory: Directory, account: Account, headers: Header[]): Promise<string> {
  const [from, second] = headers.filter(({ key }) => key === 'from');
  if (!from || second) throw new SendRefusal('invalidEmail', 'The message must have one From field.');
  const [author] = asAddresses(from.value);
  if (!author) throw new SendRefusal('invalidEmail', 'The From field holds no address.');

  const fields = [from, ...headers.filter(({ key }) => key === 'sender')];
  if (fields.reduce((sum, { value }) => sum + value.length, 0) > MAX_AUTHORS_LENGTH) {
    throw new SendRefusal('invalidEmail', `From and Sender can have ${MAX_AUTHORS_LENGTH} characters.`);
  }

  for (const { name, value } of fields) {
    // Readers differ on which of two bracketed addresses counts, so all must be the account's.
    const bracketed = value.replace(/"(?:[^"\\]|\\.)*"/gs, '""').matchAll(/<([^<>"@]*@[^<>]*)>/g);
    const addresses = [...asAddresses(value).map(({ email }) => email), ...bracketed.map(([, email = '']) => email)];
    for (const address of new Set(addresses.map((each) => each.trim()))) {
      if (await maySendAs(directory, account, address)) continue;
      throw new SendRefusal('forbiddenFrom', `${name} has <${address}>, which is no address of ${account.address}.`);
    }
  }
  return domainOf(wireAddress(author.email) ?? account.address);
}
