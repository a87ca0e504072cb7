import { rounded } from '../figures.ts';
import { type CorpusMessage, readCorpus } from '../load/corpus.ts';
import type { Scenario } from '../scenario.ts';
import { scoreWithBogofilter, scoreWithPostern, trainPostern } from '../spam/filters.ts';

const JUNK_SCORE = 5;

export const scenario: Scenario = {
  about: 'how well the trained filter tells the spam of the corpus from its good mail, beside bogofilter',
  flags: {
    splits: { default: 'a,b,c,d,e,f,g,h,later', about: 'seeds of 70/30 splits; "later" trains on the first sets' },
  },
  onRequest: true,

  async run(bench) {
    await using server = await bench.start('postern', 1);
    const table: Record<string, Record<string, number>> = {};
    for (const name of bench.text('splits').split(',')) {
      const [examples, tests] = split(name);
      await trainPostern(server, examples);
      const ours = byKind(tests, await scoreWithPostern(server, tests));
      const theirs = byKind(tests, await scoreWithBogofilter(server, examples, tests));
      const junked = (scores: number[]) =>
        rounded((100 * scores.filter((score) => score >= JUNK_SCORE).length) / scores.length);
      const [wrong, theirWrong] = [misranked(ours), misranked(theirs)];
      table[name] = {
        '1−AUC %': rounded(wrong),
        'bogofilter 1−AUC %': rounded(theirWrong),
        ratio: rounded(wrong / theirWrong),
        'good junked %': junked(ours.good),
        'spam caught %': junked(ours.spam),
      };
    }
    console.table(table);
  },
};

function split(name: string): [examples: CorpusMessage[], tests: CorpusMessage[]] {
  const corpus = readCorpus(name);
  const isExample = (message: CorpusMessage, index: number) =>
    name === 'later' ? message.name.includes('-1/') : index < 0.7 * corpus.length;
  return [corpus.filter(isExample), corpus.filter((message, index) => !isExample(message, index))];
}

function byKind(messages: CorpusMessage[], scores: number[]) {
  return {
    spam: scores.filter((_, index) => messages[index]?.isSpam),
    good: scores.filter((_, index) => !messages[index]?.isSpam),
  };
}

/** 1−AUC: the percentage of pairs in which the good message scores higher than the spam. A tie counts as half. */
function misranked({ spam, good }: ReturnType<typeof byKind>): number {
  let wrong = 0;
  for (const ofGood of good) for (const ofSpam of spam) wrong += (Math.sign(ofGood - ofSpam) + 1) / 2;
  return (100 * wrong) / (spam.length * good.length);
}
