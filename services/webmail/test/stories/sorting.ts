import { mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import {
  button,
  choose,
  dialog,
  expectAccessible,
  expectRows,
  expectShown,
  keepNotices,
  link,
  PHONE,
  server,
  visit,
} from '../rig.ts';

const about = (...subjects) => subjects.map((subject) => mail({ subject }));

test('actions show before the server answers, and can be undone; keys work as in Gmail', async () => {
  const user = await server.addUser();
  await server.deliver(user, ...about('One', 'Two', 'Three'));
  const page = await visit(user);
  await keepNotices(page);
  await expectRows(page, ['Three', 'Two', 'One']);
  await link(page, 'Inbox 3 unread').waitFor();
  await expectAccessible(page);

  const answer = Promise.withResolvers();
  await page.route('**/jmap/api', (route) => answer.promise.then(() => route.continue()));
  await page.keyboard.type('je');
  await expectRows(page, ['Three', 'One']);
  await page.keyboard.press('z');
  await expectRows(page, ['Three', 'Two', 'One']);
  await page.keyboard.press('#');
  answer.resolve();
  await expect.poll(() => user.subjectsIn('trash')).toEqual(['Two']);
  await button(page, 'Undo').click();
  await expect.poll(() => user.subjectsIn('inbox')).toEqual(['One', 'Two', 'Three']);

  await page.getByLabel('Select One').click();
  await page.getByLabel('Select Two').click();
  await button(page, 'Label as').click();
  await choose(page, 'New label');
  await page.getByLabel('Name').fill('Receipts');
  await page.getByLabel('Green').check();
  await button(page, 'Create').click();
  await link(page, 'Receipts 2 unread').waitFor();
  expect((await user.call('Mailbox/get', { properties: ['color'] })).list).toContainEqual({
    id: expect.any(String),
    color: '#2f9e55',
  });
  await button(page.locator('.toolbar'), 'Archive').click();
  await expectRows(page, ['Three']);

  await page.keyboard.press('s');
  // Sent together, since the second key of a pair must follow soon.
  await Promise.all([page.keyboard.press('g'), page.keyboard.press('s')]);
  await page.getByRole('region', { name: 'Starred' }).waitFor();
  await expectRows(page, ['Three']);
  await page.keyboard.press('!');
  await expectShown(page, 'Nothing is starred');
  await expect.poll(() => user.subjectsIn('junk')).toEqual(['Three']);
  await link(page, /^Spam/).click();
  await button(page, 'Empty Spam now').click();
  await button(dialog(page), 'Delete forever').click();
  await expectShown(page, 'No spam');

  await button(page, 'Options for Receipts').click();
  await choose(page, 'Remove label');
  await button(dialog(page), 'Remove').click();
  await link(page, /^Receipts/).waitFor({ state: 'detached' });
  expect(await user.subjectsIn('archive')).toEqual(['One', 'Two']);
});

test('an action touches only what the list shows', async () => {
  const user = await server.addUser();
  await server.deliver(user, mail({ subject: 'Plan', messageId: 'plan@far.test' }), ...about('One', 'Two'));
  const [drafts, sent, archive] = await Promise.all(['drafts', 'sent', 'archive'].map((role) => user.mailboxId(role)));
  const { a } = (await user.call('Mailbox/set', { create: { a: { name: 'Aa' }, b: { name: 'Bb' } } })).created;
  const [plan, one] = await user.emailsIn('inbox', { properties: ['id'] });
  const reply = { subject: 'Re: Plan', references: ['plan@far.test'] };
  await user.call('Email/set', {
    create: {
      draft: { ...reply, mailboxIds: { [drafts]: true }, keywords: { $draft: true } },
      sent: { ...reply, mailboxIds: { [sent]: true, [a.id]: true } },
    },
    update: { [plan.id]: { mailboxIds: { [a.id]: true } } },
  });

  const page = await visit(user, '/mail/drafts');
  const act = (name) => button(page.locator('.toolbar'), name).click();
  await page.getByLabel(/^Select (Re: )?Plan/).click();
  await act('Delete');
  await expect.poll(() => user.subjectsIn('trash')).toEqual(['Re: Plan']);

  await link(page, /^Aa/).click();
  await page
    .getByRole('region', { name: 'Aa' })
    .getByLabel(/^Select (Re: )?Plan/)
    .click();
  await act('Move to');
  await choose(page, 'Bb');
  await expect.poll(() => user.subjectsIn('Bb')).toEqual(['Plan']);
  expect([await user.subjectsIn('Aa'), await user.subjectsIn('sent')]).toEqual([[], ['Re: Plan']]);

  await link(page, /^Inbox/).click();
  await page.getByLabel('Select One').click();
  await page.getByLabel('Select Two').click();
  await user.call('Email/set', { update: { [one.id]: { mailboxIds: { [archive]: true } } } });
  await expectRows(page, ['Two']);
  await act('Delete');
  await expect.poll(() => user.subjectsIn('trash')).toContain('Two');
  expect(await user.subjectsIn('archive')).toEqual(['One']);

  await page.getByLabel('Search mail').fill('is:unread subject:(one OR plan)');
  await page.keyboard.press('Enter');
  await page.getByRole('region', { name: 'Search results' }).getByLabel('Select One').click();
  await page.getByLabel(/^Select (Re: )?Plan/).click();
  await user.call('Email/set', { update: { [one.id]: { 'keywords/$seen': true } } });
  await page.getByLabel('Select One').waitFor({ state: 'detached' });
  await act('Delete');
  await expect.poll(() => user.subjectsIn('trash')).toContain('Plan');
  expect(await user.subjectsIn('archive')).toEqual(['One']);
});

test('on a phone in the dark, mail arrives by push, promotions stay quiet, and being offline loses nothing', async () => {
  const user = await server.addUser();
  const page = await visit(user, '/', { ...PHONE, colorScheme: 'dark' });
  await expectShown(page, 'You are all caught up');
  const headers = {
    'List-Unsubscribe': '<https://shop.test/leave>',
    'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
  };
  await server.smtp.send({
    from: 'news@shop.test',
    to: user.address,
    raw: mail({ from: 'news@shop.test', subject: 'Sale: 20% off', headers }),
  });
  await server.deliver(user, ...about('Pushed', 'Invoice 17'));
  await expectRows(page, ['Invoice 17', 'Pushed']);
  await link(page, 'Promotions 1 new').waitFor();
  await expect.poll(() => page.title()).toContain('Inbox (2)');

  await page.context().setOffline(true);
  await expectShown(page, 'Offline');
  const [, pushed] = await user.emailsIn('inbox', { properties: ['id'] });
  await user.call('Email/set', { update: { [pushed.id]: { 'keywords/$flagged': true } } });
  await server.deliver(user, ...about('Missed'));
  await page.context().setOffline(false);
  await expectRows(page, ['Missed', 'Invoice 17', 'Pushed']);
  await page.locator('.star[aria-pressed=true]').waitFor();
  await expectAccessible(page);

  await page.getByLabel('Search mail').fill('subject:invoice is:unread');
  await page.keyboard.press('Enter');
  await expectRows(page, ['Invoice 17']);
  expect(await page.locator('.row-subject mark').textContent()).toBe('Invoice');
  await page.getByLabel('Search mail').fill('before:someday');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').waitFor();
});

test('a long list keeps few rows and can be archived whole, and the first load is small', async () => {
  const user = await server.addUser();
  const mailboxIds = { [await user.mailboxId('inbox')]: true };
  const create = Array.from({ length: 600 }, (_, index) => [
    index,
    {
      mailboxIds,
      subject: `No. ${index}`,
      receivedAt: new Date(1e12 - index * 1000).toISOString().replace('.000', ''),
    },
  ]);
  for (const [, email] of create.slice(100, 150)) email.keywords = { $promotions: true };
  await user.call('Email/set', { create: Object.fromEntries(create) });

  const page = await visit(user);
  await keepNotices(page);
  await expectShown(page, '550 conversations');
  const sizes = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name }) => name.endsWith('.js'))
      .map((each) => each.encodedBodySize),
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(250_000);
  await page.locator('.scroller').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expectShown(page, 'No. 599');
  expect(await page.locator('.row').count()).toBeLessThan(40);

  await page.getByLabel('Select all').click();
  await button(page, 'Select all 550 in Inbox').click();
  await expectShown(page, '550 selected');
  await page.keyboard.press('e');
  await expectShown(page, 'You are all caught up');
  const count = async (role) =>
    (await user.call('Mailbox/get', { ids: [await user.mailboxId(role)] })).list[0].totalEmails;
  await expect.poll(() => count('archive')).toBe(550);
  await page.keyboard.press('z');
  await expect.poll(() => count('inbox')).toBe(600);
});
