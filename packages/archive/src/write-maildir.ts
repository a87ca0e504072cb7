import { execFile } from 'node:child_process';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { makeEmptyFolder } from '@postern/platform';
import iconv from 'iconv-lite';
import { DELETED, lettersOfFlags, MAILDIR_LETTERS } from './flags.ts';
import { toFileForm } from './line-ends.ts';
import { keywordLetter, KEYWORDS_FILE } from './list-maildir.ts';
import { MAILDIR_MANIFEST, type Manifest, writeManifest } from './manifest.ts';
import type { ArchiveWriter, Folder } from './model.ts';

interface Shelf {
  directory: string;
  /** Those that have a letter, in its order. */
  keywords: string[];
}

const LETTERS = 26;
const MAX_NAME_LENGTH = 240;
const STANDARD_FLAGS = new Set(Object.values(MAILDIR_LETTERS));

/** Maildir++ as Dovecot and Courier read it. A message in several folders is a file in each. */
export async function writeMaildir(root: string, folders: Folder[]): Promise<ArchiveWriter> {
  await makeEmptyFolder(root);
  const manifest: Manifest = { folders: [], files: {} };
  const shelves = new Map<string, Shelf>();
  const taken = new Set<string>();
  for (const folder of folders) {
    const directory = directoryOf(folder, taken);
    for (const part of ['cur', 'new', 'tmp']) mkdirSync(join(root, directory, part), { recursive: true, mode: 0o700 });
    manifest.folders.push({ ...folder, directory });
    shelves.set(JSON.stringify(folder.path), { directory, keywords: [] });
  }

  let count = 0;
  return {
    add({ raw, receivedAt, keywords, folders: filings }) {
      const fileForm = toFileForm(raw);
      for (const { path, isDeleted } of filings) {
        const shelf = shelves.get(JSON.stringify(path));
        if (!shelf) throw new Error(`The folder ${path.join('/')} was not announced.`);
        const name = `${Math.floor(receivedAt / 1000)}.Q${String(++count).padStart(9, '0')}.postern`;
        const { letters, unlettered } = spell(shelf, isDeleted ? [...keywords, DELETED] : keywords);
        if (unlettered.length > 0 || !fileForm) manifest.files[name] = { keywords: unlettered, isExact: !fileForm };
        const file = join(root, shelf.directory, 'cur', `${name}:2,${letters}`);
        writeFileSync(file, fileForm ?? raw, { mode: 0o600 });
        utimesSync(file, new Date(receivedAt), new Date(receivedAt));
      }
    },
    async finish() {
      for (const { directory, keywords } of shelves.values().filter((shelf) => shelf.keywords.length > 0)) {
        const lines = keywords.map((keyword, number) => `${number} ${keyword}\n`);
        writeFileSync(join(root, directory, KEYWORDS_FILE), lines.join(''));
      }
      await writeManifest(join(root, MAILDIR_MANIFEST), manifest);
      // One sync of the file system costs far less than one of each file, and Node has no call for it.
      await promisify(execFile)('sync', process.platform === 'linux' ? ['-f', '--', root] : []);
    },
    async [Symbol.asyncDispose]() {},
  };
}

/** A name that Maildir++ cannot spell is changed here, and kept in the manifest. */
function directoryOf({ path, role }: Folder, taken: Set<string>): string {
  if (role === 'inbox') return '';
  const parts = path.map((name) => iconv.encode(name.replace(/[./]/g, '_'), 'utf7-imap').toString());
  const plain = `.${parts.join('.')}`.replace(/^\._/, '.-').slice(0, MAX_NAME_LENGTH);
  const directory = taken.has(plain.toLowerCase()) ? `${plain} (${taken.size})` : plain;
  taken.add(directory.toLowerCase());
  return directory;
}

function spell(shelf: Shelf, flags: string[]): { letters: string; unlettered: string[] } {
  const custom = flags.filter((flag) => !STANDARD_FLAGS.has(flag));
  for (const keyword of custom) {
    if (!shelf.keywords.includes(keyword) && shelf.keywords.length < LETTERS) shelf.keywords.push(keyword);
  }
  const own = shelf.keywords.map((keyword, number) => (custom.includes(keyword) ? keywordLetter(number) : ''));
  return {
    letters: lettersOfFlags(MAILDIR_LETTERS, flags) + own.join(''),
    unlettered: custom.filter((keyword) => !shelf.keywords.includes(keyword)),
  };
}
