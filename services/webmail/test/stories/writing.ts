import { mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import { button, choose, expectAccessible, expectShown, link, server, visit } from '../rig.ts';

const draftTexts = async (user) =>
  (await user.emailsIn('drafts', { properties: ['preview'] })).map(({ preview }) => preview).sort();

test('a draft saves itself with its files, and two tabs get a choice instead of a lost text', async () => {
  const user = await server.addUser();
  const page = await visit(user);
  await button(page, 'Compose').click();
  await page.getByLabel('Subject').fill('Plans');
  const dataTransfer = await page.evaluateHandle(() => {
    const dragged = new DataTransfer();
    dragged.items.add(new File(['a,b'], 'plan.csv', { type: 'text/csv' }));
    return dragged;
  });
  await page.getByLabel('Message body').dispatchEvent('drop', { dataTransfer });
  await page.locator('.files').getByText('3 B').waitFor();
  await expectShown(page, 'Draft saved');
  await page.getByLabel('Message body').fill('Start');
  await expect.poll(() => draftTexts(user)).toEqual(['Start']);
  await expectAccessible(page);

  const other = await page.context().newPage();
  await other.goto('/mail/drafts');
  await link(other, 'Plans').click();
  await other.getByLabel('Message body').fill('Second tab');
  await button(other, 'Save and close').click();
  await expect.poll(() => draftTexts(user)).toEqual(['Second tab']);
  await page.getByLabel('Message body').fill('First tab');
  await expectShown(page, 'changed in another window');
  await button(page, 'Keep both').click();
  await expect.poll(() => draftTexts(user)).toEqual(['First tab', 'Second tab']);
  expect((await user.emailsIn('drafts')).map(({ attachments }) => attachments[0].name)).toEqual([
    'plan.csv',
    'plan.csv',
  ]);
});

test('a reply to all is undone, sent with a Bcc and followed to each recipient; a forward is scheduled', async () => {
  const [user, author, copied, hidden] = await Promise.all([1, 2, 3, 4].map(() => server.addUser()));
  const headers = { Cc: copied.address, 'Reply-To': author.address };
  await server.deliver(
    user,
    mail({ to: user.address, subject: 'Budget', messageId: 'budget@far.test', headers, body: 'Agreed?' }),
  );
  const page = await visit(user);
  await page.evaluate(() => localStorage.setItem('postern', '{"state":{"undoSeconds":600},"version":0}'));
  await page.reload();
  await link(page, 'Budget').click();
  await button(page, 'Reply all').click();
  await page.locator('.conversation').getByLabel('Message body').click();
  await button(page, 'Bold').click();
  await page.keyboard.type('Yes');
  await button(page, 'Send').click();
  await button(page, 'Undo').click();
  await page.locator('.editor strong', { hasText: 'Yes' }).waitFor();

  await link(page, 'Settings').click();
  await page.getByLabel('Time to undo').selectOption('None');
  await page.locator('.dock .editor strong', { hasText: 'Yes' }).waitFor();
  await page.goBack();
  // The composer may move back under the conversation, and loses the focus as it does.
  await page.locator('.conversation-foot').waitFor({ state: 'attached' });
  await button(page, 'Add Bcc').click();
  await page.getByRole('combobox', { name: 'Bcc' }).fill(hidden.address);
  await page.getByRole('combobox', { name: 'Bcc' }).press('Control+Enter');
  for (const each of [author, copied, hidden])
    await expect.poll(() => each.subjectsIn('inbox')).toEqual(['Re: Budget']);
  const [received] = await author.emailsIn('inbox', { fetchAllBodyValues: true });
  expect(received).toMatchObject({ inReplyTo: ['budget@far.test'], bcc: null, cc: [{ email: copied.address }] });
  expect(JSON.stringify(received.bodyValues)).toMatch(/> Agreed\?.*<strong>Yes<\/strong>/);
  await expect.poll(() => page.locator('.deliveries .status.good').count()).toBe(3);

  await button(page, 'Forward').click();
  await page.getByRole('combobox', { name: 'To' }).fill(hidden.address.slice(0, 6));
  await page.getByRole('option', { name: hidden.address }).click();
  await button(page, 'Send later').click();
  await choose(page, 'Monday morning');
  await expectShown(page, 'To be sent');
  const scheduled = (await user.call('EmailSubmission/get')).list.find(({ undoStatus }) => undoStatus === 'pending');
  const [{ sentAt }] = (await user.call('Email/get', { ids: [scheduled.emailId], properties: ['sentAt'] })).list;
  expect(Date.parse(sentAt)).toBe(Date.parse(scheduled.sendAt));
  expect((await user.call('EmailSubmission/get')).list.map(({ undoStatus }) => undoStatus).sort()).toEqual([
    'canceled',
    'final',
    'pending',
  ]);
});

test('a reply to all reaches the rest of a group, and is sent once although the answer to Send is lost', async () => {
  const [ann, bob] = await Promise.all([server.addUser(), server.addUser()]);
  const team = `team.${ann.address}`;
  await (await server.stores()).directory.aliases.add(team, [ann.account, bob.account]);
  await server.deliver(ann, mail({ to: team, subject: 'Rota', headers: { Cc: ann.address } }));
  const page = await visit(ann);
  await page.evaluate(() => localStorage.setItem('postern', '{"state":{"undoSeconds":0},"version":0}'));
  await page.reload();
  await link(page, 'Rota').click();
  await button(page, 'Reply all').click();
  const cc = page.getByRole('combobox', { name: 'Cc' });
  await page.locator('[aria-label="Message body"]:focus').waitFor();
  expect(await page.locator('.recipient').allTextContents()).toEqual(['sender@far.test', team]);
  await cc.press('Backspace');
  await page.keyboard.type(bob.address);

  await page.route('**/jmap/api', async (route) => {
    if (!route.request().postData().includes('EmailSubmission/set')) return route.continue();
    await route.fetch({ headers: { ...(await route.request().allHeaders()), origin: server.url } });
    await route.abort();
  });
  await button(page, 'Send').click();
  await expectShown(page, 'cannot be reached');
  await button(page, 'Send').click();
  await expectShown(page, 'sent or deleted');
  expect((await ann.call('EmailSubmission/get')).list).toHaveLength(1);
  await expect.poll(() => bob.subjectsIn('inbox')).toEqual(['Re: Rota']);
});
