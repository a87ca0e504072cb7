import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { startPostgres } from '@postern/embedded';
import { describeError, formatSize, loadMasterKey, masterKeyPath, PosternError, readOrCreate } from '@postern/platform';
import type { Command } from 'commander';
import { commandSettings, saveSettings } from '../environment.ts';
import { countArgument } from '../input.ts';
import { type Format, JSON_OPTION, print, printJson } from '../output.ts';
import { showProgress } from '../progress.ts';
import { withMail } from '../with-stores.ts';

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('copy everything but the master key to a folder, while mail flows; later runs copy only new blobs')
    .argument('<folder>')
    .option('--keep <count>', 'then remove all but this many snapshots', countArgument)
    .option(...JSON_OPTION)
    .action((folder: string, options: Format & { keep?: number }) => runBackup(folder, options).catch(explain));

  program
    .command('restore')
    .description('make a new installation from a backup, in an empty data folder or empty stores')
    .argument('<folder>')
    .option('--key <file>', 'the master key of the time of the backup; it is copied into the data folder')
    .option('--snapshot <name>', 'one of the names in FOLDER/snapshots; by default the newest')
    .action((folder: string, options: RestoreOptions) => runRestore(folder, options).catch(explain));
}

async function runBackup(folder: string, { keep, json }: Format & { keep?: number }): Promise<void> {
  const { backUp } = await import('@postern/backup');
  await withMail(async (stores) => {
    const progress = showProgress();
    const onProgress = (done: number, total: number) => progress.update(`${done} of ${total} objects`);
    const backup = await backUp(stores, folder, { keep, onProgress }).finally(() => progress.clear());
    if (json) printJson(backup);
    else {
      const { snapshot, objects, newObjects, newBytes, fingerprints } = backup;
      print(`Made the snapshot ${snapshot}: ${objects} objects, ${newObjects} of them new (${formatSize(newBytes)}).`);
      print(`To restore it you need the master key ${fingerprints.join(' or ')}, which is not in the backup.`);
      print(`Keep a copy of ${masterKeyPath(stores.settings)} in another place.`);
    }
    reportMissing(backup.missing, 'blob store');
  });
}

interface RestoreOptions {
  key?: string;
  snapshot?: string;
}

async function runRestore(folder: string, { key, snapshot }: RestoreOptions): Promise<void> {
  const { openBackup, restore } = await import('@postern/backup');
  const settings = await commandSettings();
  const keyPath = masterKeyPath(settings);
  if (key === undefined && !existsSync(keyPath)) {
    const cure = `Give it with --key FILE, or put it in ${keyPath}.`;
    throw new PosternError('masterKey', `A backup cannot be read without the master key of its server. ${cure}`);
  }
  if (key !== undefined) {
    await openBackup(folder, key, snapshot);
    await adoptKey(key, keyPath);
  }
  const backup = await openBackup(folder, keyPath, snapshot);

  await using cleanUp = new AsyncDisposableStack();
  const url = settings.databaseUrl ?? cleanUp.adopt(await startPostgres(settings.dataDir), (own) => own.stop()).url;
  const progress = cleanUp.adopt(showProgress(), (shown) => shown.clear());
  const onProgress = (done: number, total: number) => progress.update(`${done} of ${total} objects`);
  const { heldMessages, missing } = await restore(backup, settings, url, onProgress);
  await saveSettings(settings);

  progress.clear();
  print(`Restored the state of ${backup.manifest.takenAt}. Every client will sync afresh, and search is rebuilt.`);
  if (heldMessages > 0)
    print(`${heldMessages} outgoing messages are held, since they may have been sent. See \`postern queue list\`.`);
  reportMissing(missing, 'backup');
}

async function adoptKey(given: string, keyPath: string): Promise<void> {
  await readOrCreate(keyPath, () => readFile(given, 'utf8'));
  const [wanted, present] = await Promise.all(
    [given, keyPath].map((path) => loadMasterKey(path, { mayCreate: false })),
  );
  if (wanted?.fingerprint === present?.fingerprint) return;
  const cure = 'If only an earlier try left it, move it away. If a server has run here, restore into a new folder.';
  throw new PosternError('masterKey', `${keyPath} already holds another key, and is left as it is. ${cure}`);
}

function reportMissing(names: string[], place: string): void {
  if (names.length === 0) return;
  const list = names.slice(0, 20).join('\n');
  throw new PosternError(
    'missingObject',
    `All else was copied, but the ${place} has lost or damaged ${names.length} objects:\n${list}`,
  );
}

/** A full or unwritable folder needs no stack trace. */
function explain(error: unknown): never {
  throw error instanceof Error && 'syscall' in error ? new PosternError('badFile', describeError(error)) : error;
}
