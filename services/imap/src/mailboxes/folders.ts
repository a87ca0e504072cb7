/** From a path to a mailbox. The user's own are at the top, and those of a shared account under `Other Users/ADDRESS`. */
import type { Account } from '@postern/directory';
import { type AccountWriter, type Mailbox, mailboxesNamed } from '@postern/mailstore';
import { No } from '../errors.ts';
import type { Session } from '../session.ts';
import { DELIMITER, fromSegment, INBOX, OTHER_USERS, toSegment, withInboxFolded } from './paths.ts';

/** An account as this user reaches it. */
export interface Root {
  account: Account;
  isReadOnly: boolean;
  /** What the paths of its mailboxes begin with. Empty for the user's own. */
  prefix: string;
}

/** Where a mailbox is, or would be. */
export interface Place extends Root {
  path: string;
  /** From the top down. */
  names: string[];
}

export interface Folder extends Root {
  path: string;
  mailbox: Mailbox;
}

/** The user's own account comes first. */
export function rootsOf({ account, shares }: Session): [Root, ...Root[]] {
  const prefixOf = ({ address }: Account) => [OTHER_USERS, toSegment(address), ''].join(DELIMITER);
  const shared = shares.map((share) => ({ ...share, prefix: prefixOf(share.account) }));
  return [{ account, isReadOnly: false, prefix: '' }, ...shared];
}

export function locate(session: Session, path: string): Place {
  const [own, ...shared] = rootsOf(session);
  const root = shared.find(({ prefix }) => path.startsWith(prefix)) ?? own;
  const inner = withInboxFolded(path.slice(root.prefix.length).replace(/\/$/, ''));
  return { ...root, path: root.prefix + inner, names: inner.split(DELIMITER).map(fromSegment) };
}

export function locateWritable(session: Session, path: string): Place {
  const place = locate(session, path);
  if (place.isReadOnly) throw new No('NOPERM', 'That account is shared only for reading.');
  return place;
}

/** `missingCode` is the response code for a mailbox that does not exist. */
export async function findFolder(session: Session, place: Place, missingCode = 'NONEXISTENT'): Promise<Folder> {
  const mailbox = follow(await mailboxesNamed(session.reader(place.account), place.names), place.names);
  if (!mailbox) throw noSuchMailbox(missingCode);
  return { ...place, mailbox };
}

export function findMailbox(writer: AccountWriter, names: string[]): Mailbox | undefined {
  return follow([...writer.mailboxes.values()], names);
}

/** The mailbox as the transaction has it. */
export function requireMailbox(writer: AccountWriter, { names }: Place, missingCode = 'NONEXISTENT'): Mailbox {
  const mailbox = findMailbox(writer, names);
  if (!mailbox) throw noSuchMailbox(missingCode);
  return mailbox;
}

/** Makes room for a new mailbox: creates the parents that it lacks (RFC 9051 §6.3.4). */
export function makeWay(writer: AccountWriter, { names, prefix }: Place): { name: string; parentId: number | null } {
  if (findMailbox(writer, names)) throw new No('ALREADYEXISTS', 'That mailbox exists.');
  if (prefix === '' && names[0] === OTHER_USERS && !findMailbox(writer, [OTHER_USERS])) {
    throw new No('NOPERM', 'That name is kept for accounts that are shared with you.');
  }
  let parentId: number | null = null;
  for (const [depth, name] of names.slice(0, -1).entries()) {
    const parent = findMailbox(writer, names.slice(0, depth + 1));
    parentId = (parent ?? writer.createMailbox({ name, parentId, isSubscribed: false })).id;
  }
  return { name: names.at(-1) ?? '', parentId };
}

function follow(mailboxes: Mailbox[], names: string[]): Mailbox | undefined {
  let found: Mailbox | undefined;
  for (const name of names) {
    const parentId = found?.id ?? null;
    found = mailboxes.find(
      (each) => each.parentId === parentId && (each.role === 'inbox' ? INBOX : each.name) === name,
    );
    if (!found) return undefined;
  }
  return found;
}

function noSuchMailbox(code: string): No {
  return new No(code, 'There is no such mailbox.');
}
