import { parseMessage, type Part, summarize } from '@postern/mime';
import { PosternError } from '@postern/platform';
import {
  bodyTexts,
  ENOUGH_EXAMPLES,
  type Example,
  examine,
  explain,
  featuresOf,
  JUNK_SCORE,
  type Model,
  scoreOf,
  Site,
  StoredModel,
} from '@postern/spam';
import type { Command } from 'commander';
import { type Format, JSON_OPTION, print, printJson, printList } from '../output.ts';
import { withStores } from '../with-stores.ts';

interface Training {
  spam?: string[];
  ham?: string[];
  afresh?: boolean;
}

export function addSpamCommands(program: Command): void {
  const spam = program.command('spam').description('train and try the spam filter');
  spam
    .command('train')
    .description("add examples to the site's model")
    .option('--spam <path...>', 'folders of messages, or mbox files, that are spam')
    .option('--ham <path...>', 'the same, of good mail')
    .option('--afresh', 'first forget all that the model has learnt')
    .action(train);
  spam
    .command('check')
    .description(`score messages as the site would; from ${JUNK_SCORE} on they go to Junk`)
    .argument('<file...>', 'messages, mbox files or folders')
    .option(...JSON_OPTION)
    .action(check);
  spam
    .command('status')
    .description('tell how much the model has learnt')
    .option(...JSON_OPTION)
    .action(({ json }: Format) =>
      withStores(async ({ database }) => {
        const { spamCount = 0, hamCount = 0, isReady = false } = (await new StoredModel(database).follow()) ?? {};
        if (json) printJson({ spamCount, hamCount, isReady });
        else print(describeModel({ spamCount, hamCount, isReady }));
      }),
    );
}

async function train({ spam = [], ham = [], afresh = false }: Training): Promise<void> {
  if (spam.length + ham.length === 0 && !afresh) {
    throw new PosternError('noExamples', 'Give examples with --spam, --ham or both.');
  }
  const [bad, good] = [await readExamples(spam, true), await readExamples(ham, false)];
  await withStores(async ({ database }) => {
    const model = await new StoredModel(database).train([...bad, ...good], { afresh });
    print(`Learnt from ${bad.length} spam and ${good.length} good messages. ${describeModel(model)}`);
  });
}

async function readExamples(paths: string[], isSpam: boolean): Promise<Example[]> {
  const examples: Example[] = [];
  for await (const { message } of messagesIn(paths)) {
    examples.push({ isSpam, features: featuresOf(message, bodyTexts(message)) });
  }
  return examples;
}

function check(files: string[], format: Format): Promise<void> {
  return withStores(async (stores) => {
    const knowledge = await new Site(stores).knowledge();
    const results = [];
    for await (const { file, message } of messagesIn(files)) {
      const { reasons } = examine(knowledge, message, summarize(message));
      results.push({ file, score: scoreOf(reasons), reasons: reasons.map(explain) });
    }
    printList(results, format, {
      file: ({ file }) => file,
      score: ({ score }) => score.toFixed(2),
      verdict: ({ score }) => (score >= JUNK_SCORE ? 'junk' : 'good'),
      reasons: ({ reasons }) => reasons.map(({ text }) => text).join(' '),
    });
  });
}

async function* messagesIn(paths: string[]): AsyncGenerator<{ file: string; message: Part }> {
  const { readMessages } = await import('@postern/archive');
  for (const path of paths) {
    const files = new Set<string>();
    for await (const { raw, place } of readMessages(path, { followsAnyLink: true })) {
      // Only the later messages of an mbox need their offset to be told apart.
      const file = place.replace(/, byte \d+$/, '');
      yield { file: files.has(file) ? place : file, message: parseMessage(raw) };
      files.add(file);
    }
    if (files.size === 0) throw new PosternError('noMessages', `${path} holds no messages.`);
  }
}

function describeModel({ spamCount, hamCount, isReady }: Pick<Model, 'spamCount' | 'hamCount' | 'isReady'>): string {
  const use = isReady ? 'and is in use' : `and has no say until it knows ${ENOUGH_EXAMPLES} of each`;
  return `The model knows ${spamCount} spam and ${hamCount} good messages, ${use}.`;
}
