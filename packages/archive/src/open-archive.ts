/** Finds the mail in a file or a tree of folders. What a file holds is told by its first bytes, not by its name. */
import { closeSync, openSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describeError, errorCode, PosternError } from '@postern/platform';
import iconv from 'iconv-lite';
import { dateOfHeaders } from './arrival.ts';
import { Catalogue, type OpenOptions, opensWithField, PACKED, readStretch } from './catalogue.ts';
import { roleOf } from './folder-roles.ts';
import { toWireForm } from './line-ends.ts';
import { isMaildir, listMaildir } from './list-maildir.ts';
import { MAILDIR_MANIFEST, type Manifest, MBOX_MANIFEST_SUFFIX, readManifest } from './manifest.ts';
import { readEntry } from './mbox-entry.ts';
import { type Archive, type ArchivedMessage, type Filing, INBOX } from './model.ts';
import { type FromLine, scanMbox } from './scan-mbox.ts';

const HEAD_BYTES = 32 * 1024;
/** The indexes and settings that mail programs keep beside the mail. */
const NOT_MAIL = /^\.(DS_Store|_.*|subscriptions|imap)$|^table_of_contents$|\.(msf|dat|plist|folders\.json)$/;
const SAVED_MAIL = /\.(eml|mbox|mbx)$/i;
const UTF_16 = /^(\xff\xfe|\xfe\xff)/;
const CLASSIC_MAC = /^(From [^\r\n]*\r[^\n]|[!-9;-~]+:[^\r\n]*\r[^\n]+$)/;
const OUTLOOK = /^(!BDN|\xd0\xcf\x11\xe0)/;

interface Walk {
  catalogue: Catalogue;
  /** Real paths, since links may form a loop. */
  seen: Set<string>;
}

/** Opens an mbox, a Maildir, a message file, or a folder of any of these. Rejects a source that holds no mail. */
export function openArchive(source: string, options: OpenOptions = {}): Archive {
  let catalogue;
  try {
    catalogue = new Catalogue(source, options);
    if (statSync(source).isDirectory()) listDirectory({ catalogue, seen: new Set() }, source, []);
    else listFile(catalogue, source, homeOfLoneFile(source));
  } catch (error) {
    if (error instanceof PosternError || errorCode(error) === undefined) throw error;
    throw new PosternError('badFile', `${source} cannot be read: ${describeError(error)}`);
  }
  if (catalogue.messageCount === 0 && catalogue.count > 0 && catalogue.folders.length === 0) {
    const [first] = catalogue.read();
    throw new PosternError('badFile', `${source} holds no mail. ${first && 'reason' in first ? first.reason : ''}`);
  }
  return catalogue;
}

/** The messages alone, oldest first, for a caller that does not care what was passed over. */
export async function* readMessages(source: string, options?: OpenOptions): AsyncGenerator<ArchivedMessage> {
  for await (const item of openArchive(source, options).read()) if ('raw' in item) yield item;
}

/** A lone file's mail goes to the Inbox, unless its name is that of another special folder. */
function homeOfLoneFile(path: string): Filing {
  const named = { path: [folderName(basename(path))] };
  return [null, 'archive'].includes(roleOf(named)) ? INBOX : named;
}

function listDirectory(walk: Walk, directory: string, path: string[], inherited?: Manifest): void {
  const { catalogue, seen } = walk;
  if (seen.has(realpathSync(directory))) return;
  seen.add(realpathSync(directory));

  const own = readManifest(join(directory, MAILDIR_MANIFEST));
  const manifest = own ?? inherited;
  const known = manifest?.folders.find((folder) => folder.directory === (own ? '' : basename(directory)));
  const home: Filing = known ?? (path.length > 0 ? { path } : INBOX);
  const holdsMaildir = isMaildir(directory);
  if (holdsMaildir) {
    catalogue.folders.push(known ?? home);
    listMaildir(catalogue, directory, home, manifest);
  }

  for (const name of readdirSync(directory).toSorted()) {
    const child = join(directory, name);
    // Maildir++ keeps a folder named _Old in ._Old, which looks like a file of macOS.
    const isClutter = NOT_MAIL.test(name) && !isMaildir(child);
    if (isClutter || (holdsMaildir && ['cur', 'new', 'tmp'].includes(name))) continue;
    const stats = catalogue.look(child);
    if (!stats) continue;
    if (stats.isDirectory()) listDirectory(walk, child, [...path, ...namesOfDirectory(name)], manifest);
    // Files beside cur/ and new/ are the server's own, unless "new" is just one of a user's folders of saved mail.
    else if (holdsMaildir && !SAVED_MAIL.test(name)) continue;
    else if (!stats.isFile()) catalogue.skip(child, 'It is not a file.');
    // Apple Mail exports a folder as NAME.mbox/mbox.
    else listFile(catalogue, child, name === 'mbox' ? home : { path: [...path, folderName(name)] }, home);
  }
}

/** Maildir++ keeps the folder Work/2020 in .Work.2020, in IMAP's modified UTF-7. */
function namesOfDirectory(name: string): string[] {
  if (name === 'Maildir') return [];
  if (!name.startsWith('.')) return [folderName(name)];
  const isEncoded = (part: string) => /^(?:[ -%'-~]|&[\w+,]*-)*$/.test(part);
  const names = name.split('.').filter(Boolean);
  return names.map((part) => (isEncoded(part) ? iconv.decode(Buffer.from(part), 'utf7-imap') : part));
}

function folderName(fileName: string): string {
  return fileName.replace(/(?<=.)\.(mbox|mbx|sbd)$/i, '');
}

/** An mbox is a folder by itself; a single message belongs to the folder that it lies in. */
function listFile(catalogue: Catalogue, path: string, mboxHome: Filing, messageHome = INBOX): void {
  const stats = statSync(path);
  if (!stats.isFile()) throw new PosternError('badFile', `${path} is not a file. Save the mail to one first.`);
  if (stats.size === 0) return void catalogue.folders.push(...foldersBeside(path));
  const head = readStretch(path, 0, Math.min(stats.size, HEAD_BYTES));
  const text = head.toString('latin1');
  const start = /^(\xef\xbb\xbf)?[\r\n]*/.exec(text)?.[0].length ?? 0;

  if (CLASSIC_MAC.test(text.slice(start))) {
    catalogue.skip(path, "Its lines end as on the classic Mac OS. Convert them, as tr '\\r' '\\n' does.");
  } else if (/^From (?!\s*:)/.test(text.slice(start))) {
    catalogue.folders.push(...foldersBeside(path));
    listMbox(catalogue, path, start, mboxHome);
  } else if (opensWithField(head.subarray(start)) && /^(from|date|subject|message-id|received|to)\s*:/im.test(text)) {
    const interpret = (bytes: Buffer) => ({ raw: toWireForm(bytes), keywords: [], folders: [messageHome] });
    catalogue.add({ path, interpret }, start, stats.size, dateOfHeaders(head.subarray(start)) ?? stats.mtimeMs);
  } else if (UTF_16.test(text)) catalogue.skip(path, 'It was saved as UTF-16. Import the original file.');
  else if (PACKED.test(text)) catalogue.skip(path, 'It is compressed. Unpack it first.');
  else if (OUTLOOK.test(text)) catalogue.skip(path, "It is in Outlook's format. Convert it to mbox, as readpst does.");
  else catalogue.skip(path, 'It is neither an mbox nor a message.');
}

function foldersBeside(mbox: string) {
  return readManifest(mbox + MBOX_MANIFEST_SUFFIX)?.folders ?? [];
}

function listMbox(catalogue: Catalogue, path: string, first: number, home: Filing): void {
  const { size, mtimeMs } = statSync(path);
  const file = { path, interpret: (bytes: Buffer) => readEntry(bytes, home) };
  const add = ({ start, date }: FromLine, end: number) => {
    const arrival = date ?? dateOfHeaders(readStretch(path, start, Math.min(end - start, HEAD_BYTES))) ?? mtimeMs;
    catalogue.add(file, start, end, arrival);
  };
  const descriptor = openSync(path, 'r');
  try {
    let previous: FromLine | undefined;
    for (const line of scanMbox(descriptor, first)) {
      if (previous) add(previous, line.at);
      previous = line;
    }
    if (previous) add(previous, size);
  } finally {
    closeSync(descriptor);
  }
}
