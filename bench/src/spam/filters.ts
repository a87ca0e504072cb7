/** The two filters that are compared, each driven through its own command, on the corpus's files as they are. */
import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, symlink } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { provide } from '../../../infra/toolchain/programs.js';
import { type CorpusMessage, readCorpus } from '../load/corpus.ts';
import { command } from '../servers/postern.ts';
import type { Server } from '../servers/server.ts';

const USUAL_EXAMPLES = 2000;

/** Enough of the corpus for the classifier to have its say on every message. */
export function usualExamples(seed: string): CorpusMessage[] {
  return readCorpus(seed).slice(0, USUAL_EXAMPLES);
}

/** Without examples, leaves it untrained. */
export async function trainPostern(server: Server, examples: CorpusMessage[]): Promise<void> {
  const flags: string[] = [];
  if (examples.length > 0) {
    flags.push('--spam', await folderOf(server, examples, true), '--ham', await folderOf(server, examples, false));
  }
  await command(server, 'spam', 'train', '--afresh', ...flags);
}

/** A score for each message, in order. */
export async function scoreWithPostern(server: Server, messages: CorpusMessage[]): Promise<number[]> {
  const output = await command(server, 'spam', 'check', '--json', ...messages.map(({ path }) => path));
  const results = JSON.parse(output) as { file: string; score: number }[];
  return inOrder(messages, new Map(results.map(({ file, score }) => [file, score])));
}

/** With its built-in settings. */
export async function scoreWithBogofilter(
  server: Server,
  examples: CorpusMessage[],
  messages: CorpusMessage[],
): Promise<number[]> {
  const words = await mkdtemp(join(server.directory, 'bogofilter-'));
  const run = (flag: string, files: CorpusMessage[]) =>
    outputOf(provide('bogofilter'), ['-C', '-d', words, '-e', flag, '-B', ...files.map(({ path }) => path)]);
  await run(
    '-s',
    examples.filter(({ isSpam }) => isSpam),
  );
  await run(
    '-n',
    examples.filter(({ isSpam }) => !isSpam),
  );
  const lines = (await run('-TT', messages)).matchAll(/^(.+) (\S+)$/gm);
  return inOrder(messages, new Map(lines.map(([, file = '', score]) => [file, Number(score)])));
}

async function folderOf(server: Server, examples: CorpusMessage[], isSpam: boolean): Promise<string> {
  const folder = join(await mkdtemp(join(server.directory, 'examples-')), 'mail');
  await mkdir(folder);
  for (const { path } of examples.filter((each) => each.isSpam === isSpam))
    await symlink(path, join(folder, basename(path)));
  return folder;
}

function inOrder(messages: CorpusMessage[], scores: Map<string, number>): number[] {
  return messages.map(({ path }) => {
    const score = scores.get(path);
    if (score === undefined) throw new Error(`${path} was not scored.`);
    return score;
  });
}

async function outputOf(program: string, args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { maxBuffer: 2 ** 26 })).stdout;
}
