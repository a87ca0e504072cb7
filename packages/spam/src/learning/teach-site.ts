import { DAY_MS, type Sql, theRow } from '@postern/platform';
import type { Example, Lesson } from '../classifier/model.ts';
import { packFeatures, unpackFeatures } from '../classifier/pack-features.ts';
import type { StoredModel } from '../classifier/stored-model.ts';

/** So that one account cannot reshape the model. */
const LESSONS_PER_DAY = 1000;
/** After this, a lesson stays in the model for good. */
const UNDO_DAYS = 90;

/** Makes these examples all that this user's email has taught the site, so doing it twice does no harm. */
export function teachSite(
  stored: StoredModel,
  teacher: number,
  messageKey: number,
  examples: Example[],
): Promise<void> {
  return stored.change(async (sql, model) => {
    const earlier = await sql<(Omit<Lesson, 'features'> & { features: Buffer })[]>`
      delete from site_lessons where teacher = ${teacher} and message_key = ${messageKey} returning is_spam, step, features`;
    const undone = earlier.map((row) => ({ ...row, features: unpackFeatures(row.features), times: -1 }));
    const allowed = examples.length > 0 && (await countToday(sql, teacher)) < LESSONS_PER_DAY ? examples : [];

    // Without waiting in between, so that nobody sees the model while it lacks the lessons that are to be undone.
    for (const lesson of undone) model.apply(lesson, -1);
    const taught = allowed.map((example) => ({ ...model.lessonFrom(example), times: 1 }));
    for (const lesson of undone) model.apply(lesson, 1);

    for (const { step, isSpam, features } of taught) {
      await sql`insert into site_lessons values (${teacher}, ${messageKey}, ${Date.now()}, ${step}, ${isSpam}, ${packFeatures(features)})`;
    }
    await sql`delete from site_lessons where at < ${Date.now() - UNDO_DAYS * DAY_MS}`;
    return [...undone, ...taught];
  });
}

async function countToday(sql: Sql, teacher: number): Promise<number> {
  const rows = await sql<{ count: number }[]>`
    select count(*) from site_lessons where teacher = ${teacher} and at > ${Date.now() - DAY_MS}`;
  return theRow(rows).count;
}
