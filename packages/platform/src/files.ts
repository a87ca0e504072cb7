import { randomUUID } from 'node:crypto';
import { link, mkdir, open, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { errorCode, PosternError } from './errors.ts';

/** Reads a secret file, first making it if it is missing. Of several racing makers one wins, and all read its file. */
export async function readOrCreate(path: string, make: () => Promise<string>): Promise<string> {
  try {
    return await readFile(path, 'utf8');
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
  }
  const draft = `${path}.${randomUUID()}`;
  await makeFolder(dirname(path));
  await writeFile(draft, await make(), { mode: 0o600, flush: true });
  try {
    await link(draft, path);
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  } finally {
    await rm(draft);
  }
  await syncFolder(dirname(path));
  return readFile(path, 'utf8');
}

/** Makes a private folder and its parents so that they survive a power cut. */
export async function makeFolder(path: string): Promise<void> {
  const firstMade = await mkdir(path, { recursive: true, mode: 0o700 });
  if (firstMade === undefined) return;
  for (let made = path; made.length >= firstMade.length; made = dirname(made)) await syncFolder(dirname(made));
}

/** For a command that fills a folder, and must not mix its files with others. */
export async function makeEmptyFolder(path: string): Promise<void> {
  await makeFolder(path);
  if ((await readdir(path)).length > 0)
    throw new PosternError('folderInUse', `${path} is not empty. Name a new or empty folder.`);
}

/** A new file's name is durable only once its folder is synced. */
export async function syncFolder(path: string): Promise<void> {
  await using folder = await open(path, 'r');
  await folder.sync();
}
