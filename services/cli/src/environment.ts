/** The server leaves its settings in the data folder, so that commands need only POSTERN_DATA_DIR to find its stores. */
import { existsSync, statSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { makeFolder, PosternError, readSettings, SETTING_NAMES, type Settings } from '@postern/platform';
import { z } from 'zod';

export async function commandSettings(): Promise<Settings> {
  refuseRootInOthersFolder();
  return readSettings({ ...(await readSaved()), ...givenVariables() });
}

/** Only the environment counts. Starting an empty embedded database in place of the usual one would look like lost mail. */
export async function serverSettings(): Promise<Settings> {
  refuseRootInOthersFolder();
  const settings = readSettings(process.env);
  if (settings.databaseUrl === undefined && (await readSaved()).POSTERN_DATABASE_URL) {
    throw new PosternError(
      'badSetting',
      `${settings.dataDir} was last served with POSTERN_DATABASE_URL. Set it again, or set POSTERN_DATA_DIR to another folder.`,
    );
  }
  return settings;
}

export async function saveSettings({ dataDir }: Settings): Promise<void> {
  const { POSTERN_DATA_DIR: _, ...variables } = givenVariables();
  // Commands may be run from another folder.
  for (const [name, value] of Object.entries(variables)) if (name.endsWith('_FILE')) variables[name] = resolve(value);
  const draft = `${savedPath()}.${process.pid}`;
  await makeFolder(dataDir);
  await writeFile(draft, JSON.stringify(variables, null, 2), { mode: 0o600, flush: true });
  await rename(draft, savedPath());
}

/** What root wrote there, such as imported mail or a new key, the server's own user could not read. */
function refuseRootInOthersFolder(): void {
  if (process.getuid?.() !== 0) return;
  const uid = statSync(savedPath(), { throwIfNoEntry: false })?.uid;
  if (!uid) return;
  const dataDir = dirname(savedPath());
  throw new PosternError(
    'wrongUser',
    `${dataDir} belongs to a server that does not run as root. Run this as its user:\n` +
      `  sudo -u '#${uid}' env POSTERN_DATA_DIR=${dataDir} postern …`,
  );
}

function givenVariables(): Record<string, string> {
  return Object.fromEntries(SETTING_NAMES.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])));
}

async function readSaved(): Promise<Record<string, string>> {
  if (!existsSync(savedPath())) return {};
  return z.record(z.string(), z.string()).parse(JSON.parse(await readFile(savedPath(), 'utf8')));
}

function savedPath(): string {
  return join(readSettings({ POSTERN_DATA_DIR: process.env.POSTERN_DATA_DIR }).dataDir, 'settings.json');
}
