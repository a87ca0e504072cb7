/** Turns one move to or from Junk into lessons, or takes back what an earlier move taught. */
import { randomInt } from 'node:crypto';
import {
  type AccountReader,
  type Email,
  finishJunkMove,
  type JunkMove,
  type Mailstore,
  queryEmails,
} from '@postern/mailstore';
import { parseMessage, type Part } from '@postern/mime';
import { bodyTexts } from '../body-texts.ts';
import { featuresOf } from '../classifier/features.ts';
import type { Example } from '../classifier/model.ts';
import type { StoredModel } from '../classifier/stored-model.ts';
import { carriedVerdict, deliveryKey } from './appended-mail.ts';
import { lessonOn, type PersonalLesson, savePersonalLesson } from './personal-model.ts';
import { readSpamSettings } from './spam-settings.ts';
import { teachSite } from './teach-site.ts';

const RECENT_EMAILS = 500;

/**
 * The site learns first, and the move is finished together with the user's own lesson. After a crash between the two,
 * the site is taught the same again, which replaces the first time.
 */
export async function learnFromMove(
  mailstore: Mailstore,
  stored: StoredModel,
  shard: number,
  move: JunkMove,
): Promise<void> {
  const account = { id: move.accountId, shard };
  const reader = mailstore.reader(account);
  const [[email], mailboxes] = await Promise.all([reader.emails([move.emailKey]), reader.mailboxes()]);
  const roles = mailboxes.filter(({ id }) => email?.mailboxIds.includes(id)).map(({ role }) => role);

  // Throwing mail away says nothing about it.
  if (!email || roles.every((role) => role === 'trash')) {
    return mailstore.write(account, (writer) => finishJunkMove(writer.sql, move));
  }
  const message = await readMessage(reader, email);
  const key = deliveryKey(message.headers) ?? email.key;
  const earlier = await lessonOn(reader, key);
  const isSpam = roles.includes('junk');
  const beganInJunk = earlier === undefined ? move.wasInJunk : !earlier;
  const example = isSpam === beganInJunk ? undefined : exampleOf(message, isSpam);

  const model = await stored.follow();
  const isShared = example && (await readSpamSettings(reader)).sharesReports;
  const needsBalance = isShared && isSpam && (model?.hamCount ?? 0) <= (model?.spamCount ?? 0);
  const balance = needsBalance ? await someGoodMail(reader, mailboxes.find(({ role }) => role === 'inbox')?.id) : [];
  await teachSite(stored, account.id, key, isShared ? [example, ...balance] : []);

  const lesson: PersonalLesson | undefined = example && {
    isSpam,
    author: email.summary.from?.[0]?.email.toLowerCase() ?? '',
    sender: carriedVerdict(message.headers).sender,
    features: model?.isReady ? model.rareAmong(example.features) : example.features,
  };
  await mailstore.write(account, async (writer) => {
    await savePersonalLesson(writer, key, lesson);
    await finishJunkMove(writer.sql, move, isSpam);
  });
}

/**
 * Users report spam far more often than they rescue good mail, and a model that is shown only spam never learns enough.
 * So a report also teaches, as good, a message that the same user has read and left in the Inbox.
 */
async function someGoodMail(reader: AccountReader, inboxId = -1): Promise<Example[]> {
  const page = await queryEmails(reader, {
    filter: { kind: 'inMailbox', mailboxId: inboxId },
    sort: [],
    collapseThreads: false,
    position: 0,
    limit: RECENT_EMAILS,
    needsTotal: false,
  });
  const recent = await reader.emails(page?.emails.map(({ key }) => key) ?? []);
  const kept = recent.filter(({ keywords, mailboxIds }) => keywords.includes('$seen') && mailboxIds.length === 1);
  const chosen = kept[randomInt(kept.length || 1)];
  return chosen ? [exampleOf(await readMessage(reader, chosen), false)] : [];
}

async function readMessage(reader: AccountReader, email: Email): Promise<Part> {
  const [raw = Buffer.alloc(0)] = await reader.readMessages([email]);
  return parseMessage(raw);
}

function exampleOf(message: Part, isSpam: boolean): Example {
  return { isSpam, features: featuresOf(message, bodyTexts(message)) };
}
