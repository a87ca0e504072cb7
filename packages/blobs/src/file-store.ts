import fs from 'node:fs';
import { open, opendir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { errorCode, makeFolder, StoreUnavailable, syncFolder } from '@postern/platform';
import { guardFreeSpace } from './free-space.ts';
import { MissingObject } from './missing-object.ts';
import type { ByteRange, ObjectStore } from './object-store.ts';

const openDescriptor = promisify(fs.open);
const readDescriptor = promisify(fs.read);

/** Objects as fsynced files. A crash may leave a partial file, but nothing refers to a name until `put` resolves. */
export function openFileStore(root: string, minFreeSpace?: number): ObjectStore {
  const folders = new Map<string, Promise<void>>();
  const checkRoom = guardFreeSpace(root, minFreeSpace);

  async function write(name: string, chunks: Buffer[]): Promise<void> {
    const path = join(root, name);
    const bytes = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    const folder = dirname(path);
    const made = folders.get(folder) ?? makeFolder(folder);
    folders.set(folder, made);
    await made;
    checkRoom(name, bytes);
    await using file = await open(path, 'wx', 0o600);
    const { bytesWritten } = await file.writev(chunks);
    if (bytesWritten < bytes) throw new Error('the disk is full');
    await Promise.all([file.datasync(), syncFolder(folder)]);
  }

  return {
    location: 'files',
    prepare: () => makeFolder(root),
    checkRoomForMail: () => checkRoom('spool/', 0),
    close() {},

    async put(name, chunks) {
      const path = join(root, name);
      try {
        await write(name, chunks);
      } catch (error) {
        folders.delete(dirname(path));
        if (errorCode(error) !== 'EEXIST') await rm(path, { force: true }).catch(() => {});
        throw new StoreUnavailable('blob store', error);
      }
    },

    async get(name, range) {
      try {
        return await (range ? readRange(join(root, name), range) : readFile(join(root, name)));
      } catch (error) {
        throw errorCode(error) === 'ENOENT' ? new MissingObject(name) : new StoreUnavailable('blob store', error);
      }
    },

    delete: (name) => rm(join(root, name), { force: true }),

    async *list(folder) {
      await makeFolder(join(root, folder));
      for await (const entry of await opendir(join(root, folder), { recursive: true })) {
        const path = join(entry.parentPath, entry.name);
        const found = entry.isFile() ? await stat(path).catch(() => null) : null;
        if (found) yield { name: relative(root, path), size: found.size, writtenAt: found.mtime };
      }
    },
  };
}

/** By descriptor, since a `FileHandle` costs more than the reading of a small message. */
async function readRange(path: string, { start, length }: ByteRange): Promise<Buffer> {
  const descriptor = await openDescriptor(path, 'r');
  try {
    const { buffer, bytesRead } = await readDescriptor(descriptor, Buffer.allocUnsafe(length), 0, length, start);
    return buffer.subarray(0, bytesRead);
  } finally {
    fs.closeSync(descriptor);
  }
}
