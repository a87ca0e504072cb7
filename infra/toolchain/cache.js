/** The user's cache of installed programs, shared by all checkouts. Deleting it only costs a download. */
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readlinkSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';

export const CACHE = resolve(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'postern');

const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * The folder `name` in the cache, which `fill` makes if it is missing. Each attempt has its own folder, and a symbolic
 * link publishes the first to finish: an interrupted run is never seen, and concurrent runs need no lock. It is a link
 * because a conda environment cannot be renamed.
 *
 * @param {string} name
 * @param {(folder: string) => void} fill
 */
export function cached(name, fill) {
  const link = join(CACHE, name);
  if (existsSync(link)) return link;

  console.error(`Setting up ${name} in ${CACHE}`);
  mkdirSync(CACHE, { recursive: true });
  removeAbandoned(name);
  const attempt = mkdtempSync(join(CACHE, `.${name}.`));
  try {
    fill(attempt);
    symlinkSync(basename(attempt), link);
  } catch (error) {
    rmSync(attempt, { recursive: true, force: true });
    if (!existsSync(link)) throw error;
  }
  return link;
}

function removeAbandoned(name) {
  const entries = readdirSync(CACHE, { withFileTypes: true });
  const published = entries
    .filter((entry) => entry.isSymbolicLink())
    .map((entry) => readlinkSync(join(CACHE, entry.name)));
  for (const entry of entries) {
    const path = join(CACHE, entry.name);
    const modified = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    const isDanglingLink = entry.name === name && modified === undefined;
    const isOldAttempt = entry.name.startsWith(`.${name}.`) && Date.now() - modified > DAY_MS;
    if (isDanglingLink || (isOldAttempt && !published.includes(entry.name))) {
      rmSync(path, { recursive: true, force: true });
    }
  }
}
