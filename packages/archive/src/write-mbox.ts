import { writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { MBOX_MANIFEST_SUFFIX, writeManifest } from './manifest.ts';
import { formatEntry } from './mbox-entry.ts';
import type { ArchiveWriter, Folder } from './model.ts';

const BUFFER_BYTES = 1 << 20;

/** One file for the whole account, with each message's folders as Takeout writes labels. The file must be new. */
export async function writeMbox(path: string, folders: Folder[]): Promise<ArchiveWriter> {
  const file = await open(path, 'wx', 0o600);
  let held: Buffer[] = [];
  let heldBytes = 0;
  const flush = () => {
    writeFileSync(file.fd, Buffer.concat(held));
    [held, heldBytes] = [[], 0];
  };
  return {
    add(message) {
      held.push(...formatEntry(message));
      heldBytes += message.raw.length;
      if (heldBytes >= BUFFER_BYTES) flush();
    },
    async finish() {
      flush();
      await file.sync();
      await writeManifest(path + MBOX_MANIFEST_SUFFIX, { folders, files: {} });
    },
    [Symbol.asyncDispose]: () => file.close(),
  };
}
