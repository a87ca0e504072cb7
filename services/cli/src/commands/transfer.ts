import type { Archive, Skipped } from '@postern/archive';
import { describeError, errorCode, PosternError } from '@postern/platform';
import { type Command, Option } from 'commander';
import { readPassword } from '../input.ts';
import { type Format, JSON_OPTION, print, printJson } from '../output.ts';
import { showProgress } from '../progress.ts';
import { withMail } from '../with-stores.ts';

interface ImportFlags extends Format {
  folder?: string;
  again?: boolean;
  passwordStdin?: boolean;
}

export function addTransferCommands(program: Command): void {
  program
    .command('import')
    .description("add mail to a user's account; run it again to resume, or to fetch what is new")
    .argument('<address>')
    .argument('<source>', 'an mbox, a Maildir, an .eml file, a folder of these, or imaps://USER@HOST')
    .option('--folder <path>', 'put everything inside this folder, such as Old/2020')
    .option('--again', 'also bring back what the user has deleted or moved since an earlier run')
    .option('--password-stdin', 'read the IMAP password from standard input')
    .option(...JSON_OPTION)
    .action(runImport);

  program
    .command('export')
    .description("write all of a user's mail, with its folders, flags and dates")
    .argument('<address>')
    .argument('<target>', 'a new mbox file, or a new folder for a Maildir')
    .addOption(
      new Option('--format <format>', 'by default mbox if the target ends in .mbox').choices(['mbox', 'maildir']),
    )
    .action(runExport);
}

async function runImport(address: string, source: string, flags: ImportFlags): Promise<void> {
  const { importMail, openImap } = await import('@postern/transfer');
  const { openArchive } = await import('@postern/archive');
  const password = flags.passwordStdin ? await readPassword() : undefined;
  await withMail(async ({ directory, mailstore }, signal) => {
    const account = await directory.accounts.get(address);
    await using imap = /^imaps?:\/\//i.test(source) ? await openImap(source, password) : undefined;
    const archive: Archive = imap ?? openArchive(source);
    const progress = showProgress();
    const skips: Skipped[] = [];
    const tally = await importMail(mailstore, account, archive, {
      under: flags.folder?.split('/').filter(Boolean) ?? [],
      isAgain: flags.again,
      signal,
      onProgress: ({ added, alreadyHere, deletedHere, skipped, total }) =>
        progress.update(`${added + alreadyHere + deletedHere + skipped} of ${total} messages`),
      onSkip(skipped) {
        progress.clear();
        if (flags.json) skips.push(skipped);
        else print(`Skipped ${skipped.place}: ${skipped.reason}`);
      },
    }).finally(() => progress.clear());

    if (flags.json) printJson({ ...tally, skips });
    else print(`Added ${tally.added} messages; ${tally.alreadyHere} were already here, and ${tally.skipped} skipped.`);
    if (!flags.json && tally.deletedHere > 0)
      print(`${tally.deletedHere} were left out, as they were deleted here after an earlier run. --again adds them.`);
    if (signal.aborted) throw new PosternError('interrupted', 'The import was stopped. Run it again to go on.');
  });
}

async function runExport(address: string, target: string, { format }: { format?: string }): Promise<void> {
  const { exportMail } = await import('@postern/transfer');
  const { writeMaildir, writeMbox } = await import('@postern/archive');
  const isMbox = format ? format === 'mbox' : /\.mbo?x$/i.test(target);
  await withMail(async ({ directory, mailstore }, signal) => {
    const account = await directory.accounts.get(address);
    const progress = showProgress();
    const count = await mailstore
      .snapshot(account, (reader) =>
        exportMail(reader, {
          open: (folders) => (isMbox ? writeMbox : writeMaildir)(target, folders),
          signal,
          onProgress: (done, total) => progress.update(`${done} of ${total} messages`),
        }),
      )
      .catch((error: unknown) => {
        throw explain(error, target, signal);
      })
      .finally(() => progress.clear());
    print(`Wrote ${count} messages to ${target} as ${isMbox ? 'an mbox' : 'a Maildir'}.`);
  });
}

function explain(error: unknown, target: string, signal: AbortSignal): unknown {
  if (errorCode(error) === 'EEXIST') return new PosternError('fileExists', `${target} exists. Name a new file.`);
  if (!signal.aborted && !(error instanceof Error && 'syscall' in error)) return error;
  return new PosternError('exportFailed', `The export to ${target} is not complete: ${describeError(error)}`);
}
