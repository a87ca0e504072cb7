/** A script names a mailbox by its path, with "/" between the levels. */
import { type AccountWriter, LIMITS, type Mailbox, mailboxIds, Refusal } from '@postern/mailstore';
import type { SieveInput } from './run.ts';

export function mailboxFinder(accountId: number, mailboxes: ReadonlyMap<number, Mailbox>): SieveInput['findMailbox'] {
  let paths: Map<string, number> | undefined;
  return (path, id) => {
    const byId = mailboxes.get(mailboxIds.parse(accountId, id ?? '') ?? -1);
    const wanted = path.normalize('NFC');
    paths ??= indexPaths(mailboxes);
    return byId?.id ?? paths.get(wanted) ?? paths.get(wanted.toLowerCase());
  };
}

/** Makes whichever levels are missing. */
export function createPath(writer: AccountWriter, path: string): number {
  const found = mailboxFinder(writer.accountId, writer.mailboxes)(path);
  if (found !== undefined) return found;
  // Before any level is made. The path may come from the message, and so be of any depth.
  if (path.split('/').length > LIMITS.mailboxDepth) {
    throw new Refusal('invalidProperties', `Mailboxes nest at most ${LIMITS.mailboxDepth} deep.`);
  }
  const slash = path.lastIndexOf('/');
  const parentId = slash === -1 ? null : createPath(writer, path.slice(0, slash));
  return writer.createMailbox({ name: path.slice(slash + 1), parentId }).id;
}

/** Each mailbox under its path and, where that is free, under its path in lower case. */
function indexPaths(mailboxes: ReadonlyMap<number, Mailbox>): Map<string, number> {
  const pathOf = ({ name, parentId }: Mailbox): string => {
    const parent = mailboxes.get(parentId ?? -1);
    return parent ? `${pathOf(parent)}/${name}` : name;
  };
  const exact = [...mailboxes.values()].map((mailbox): [string, number] => [pathOf(mailbox), mailbox.id]);
  const paths = new Map([...exact.map(([path, id]): [string, number] => [path.toLowerCase(), id]), ...exact]);
  const inbox = mailboxes.values().find(({ role }) => role === 'inbox');
  return inbox ? paths.set('inbox', inbox.id) : paths;
}
