import { type Folder, roleOf } from '@postern/archive';
import { type AccountWriter, LIMITS, type Mailbox, Refusal } from '@postern/mailstore';

/** Finds or makes the mailbox for each of a source's folders. It lives for one transaction. */
export class FolderMap {
  readonly #writer: AccountWriter;
  readonly #announced: ReadonlyMap<string, Folder>;
  readonly #under: string[];
  readonly #ids = new Map<string, number>();

  /** `announced` is by `keyOf`. With `under`, the source's tree goes inside that folder. */
  constructor(writer: AccountWriter, announced: ReadonlyMap<string, Folder>, under: string[]) {
    this.#writer = writer;
    this.#announced = announced;
    this.#under = under;
  }

  idOf(folder: Folder): number {
    const key = keyOf(folder);
    const id = this.#ids.get(key) ?? this.#place({ ...this.#announced.get(key), ...folder });
    this.#ids.set(key, id);
    return id;
  }

  #place(folder: Folder): number {
    const role = roleOf(folder);
    if (this.#under.length > 0) {
      const top = new FolderMap(this.#writer, new Map(), []);
      return top.idOf({ path: role === 'inbox' ? this.#under : [...this.#under, ...folder.path] });
    }
    const name = cleanName(folder.path.at(-1) ?? '');
    const special = role === null ? undefined : this.#writer.withRole(role);
    // Only our own exports give a sort order, and they describe the whole tree.
    const isExact = folder.sortOrder !== undefined;
    if (special && folder.role && !isExact) return special.id;

    const parentId = folder.path.length > 1 ? this.idOf({ path: folder.path.slice(0, -1) }) : null;
    const namesake = this.#writer.mailboxes.values().find((each) => each.parentId === parentId && each.name === name);
    const found = folder.role ? (special ?? namesake) : (namesake ?? special);
    const { sortOrder = 0, isSubscribed = true, color = null } = folder;
    const details = { name, parentId, sortOrder, isSubscribed, color };
    if (!found) return this.#writer.createMailbox({ ...details, role }).id;
    if (isExact && found.totalEmails === 0) this.#adopt(found, details);
    return found.id;
  }

  /** A mailbox that is still unused takes the name and look that it had in the export, if nothing is in the way. */
  #adopt({ id }: Mailbox, details: Partial<Mailbox>): void {
    try {
      this.#writer.updateMailbox(id, details);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
}

export function keyOf({ path }: Folder): string {
  return path.join('\0');
}

function cleanName(name: string): string {
  const text =
    name
      .toWellFormed()
      .replace(/\p{Cc}/gu, ' ')
      .normalize('NFC') || '_';
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(LIMITS.mailboxNameBytes));
  return text.slice(0, read);
}
