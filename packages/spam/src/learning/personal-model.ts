/** What one user has taught, which is nothing but their lessons: taking one back is deleting its row. */
import { type AccountReader, type AccountWriter, stateOf } from '@postern/mailstore';
import { storableText } from '@postern/platform';
import { LRUCache } from 'lru-cache';
import type { Model } from '../classifier/model.ts';
import { packFeatures, unpackFeatures } from '../classifier/pack-features.ts';
import { SPAM_CHANNEL } from '../classifier/stored-model.ts';
import type { Examination } from '../examine.ts';
import { type Reason, reason } from '../reasons.ts';

export interface PersonalLesson {
  isSpam: boolean;
  /** The address in From. */
  author: string;
  sender: string | null;
  features: Int32Array;
}

const LESSON_TYPE = 'SpamLesson';
const KEPT_LESSONS = 2000;
/** Older lessons only tell about their authors. */
const LESSONS_WITH_CONTENT = 50;
const CACHED_BYTES = 16 * 2 ** 20;
/** Unrelated messages share up to about this much of their rare features. */
const CHANCE_LIKENESS = 0.25;
const MOST_POINTS = 8;

/** Whether the user's last word on this email was that it is spam, if they have said any. */
export async function lessonOn(
  { sql, accountId }: Pick<AccountReader, 'sql' | 'accountId'>,
  messageKey: number,
): Promise<boolean | undefined> {
  const [row] = await sql<{ isSpam: boolean }[]>`
    select is_spam from spam_lessons where account_id = ${accountId} and message_key = ${messageKey}`;
  return row?.isSpam;
}

/** Without a lesson, takes back what the email has taught. */
export async function savePersonalLesson(
  writer: AccountWriter,
  messageKey: number,
  lesson?: PersonalLesson,
): Promise<void> {
  const { sql, accountId } = writer;
  await sql`
    delete from spam_lessons where account_id = ${accountId} and (message_key = ${messageKey} or message_key in (
      select message_key from spam_lessons where account_id = ${accountId} order by at desc offset ${KEPT_LESSONS}))`;
  if (lesson) {
    const { isSpam, author, sender, features } = lesson;
    await sql`
      insert into spam_lessons
      values (${accountId}, ${messageKey}, ${Date.now()}, ${isSpam}, ${storableText(author)}, ${sender}, ${packFeatures(features)})`;
  }
  await sql`select pg_notify(${SPAM_CHANNEL}, '')`;
  writer.record(LESSON_TYPE, messageKey, 'updated');
}

export class PersonalModels {
  readonly #cache = new LRUCache<string, PersonalLesson[]>({
    maxSize: CACHED_BYTES,
    sizeCalculation: (lessons) => lessons.reduce((bytes, { features }) => bytes + 200 + features.byteLength, 200),
  });

  /** The locked account row tells whether there are lessons and whether they are cached, without a query. */
  async reasonsFor(writer: AccountWriter, examination: Examination, model: Model | undefined): Promise<Reason[]> {
    if (!(LESSON_TYPE in writer.state.states)) return [];
    const key = `${writer.accountId} ${stateOf(writer.state, LESSON_TYPE)}`;
    const lessons = this.#cache.get(key) ?? (await loadLessons(writer));
    this.#cache.set(key, lessons);

    // With the proven sender, so that reporting a forgery does not count against the real author.
    const author = examination.author.email.toLowerCase();
    const last = author && lessons.find((lesson) => lesson.author === author && lesson.sender === examination.sender);
    const reasons = last ? [reason(last.isSpam ? 'reportedSender' : 'rescuedSender')] : [];
    const points = model && examination.features ? adjustment(lessons, model.rareAmong(examination.features)) : 0;
    return points === 0 ? reasons : [...reasons, reason('personal', '', points)];
  }
}

/** Newest first. */
async function loadLessons({ sql, accountId }: AccountWriter): Promise<PersonalLesson[]> {
  const rows = await sql<(Omit<PersonalLesson, 'features'> & { features: Buffer })[]>`
    select is_spam, author, sender,
      case when row_number() over (order by at desc) <= ${LESSONS_WITH_CONTENT} then features else ''::bytea end as features
    from spam_lessons where account_id = ${accountId} order by at desc`;
  return rows.map((row) => ({ ...row, features: unpackFeatures(row.features).sort() }));
}

/** By the likeness to the nearest example of each kind. */
function adjustment(lessons: PersonalLesson[], rare: Int32Array): number {
  rare.sort();
  const nearest = (isSpam: boolean) => {
    const examples = lessons.slice(0, LESSONS_WITH_CONTENT).filter((lesson) => lesson.isSpam === isSpam);
    return Math.max(CHANCE_LIKENESS, ...examples.map(({ features }) => likeness(features, rare)));
  };
  return (MOST_POINTS * (nearest(true) - nearest(false))) / (1 - CHANCE_LIKENESS);
}

/** The cosine of two sorted sets. */
function likeness(a: Int32Array, b: Int32Array): number {
  let shared = 0;
  for (let inA = 0, inB = 0; inA < a.length && inB < b.length;) {
    const difference = (a[inA] ?? 0) - (b[inB] ?? 0);
    if (difference === 0) shared++;
    if (difference <= 0) inA++;
    if (difference >= 0) inB++;
  }
  return shared / Math.sqrt(a.length * b.length + 1);
}
