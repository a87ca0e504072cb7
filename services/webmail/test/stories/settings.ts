import { mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import { button, expectAccessible, expectShown, link, server, visit } from '../rig.ts';

test('a user sets a signature, a filter and a vacation reply, and sees what became of their mail', async () => {
  const [user, other] = await Promise.all([server.addUser(), server.addUser()]);
  const odd = 'Überweisung "${place}" \\';
  await server.deliver(user, mail({ subject: `${odd} 1` }), mail({ subject: 'Invoice lunch' }));
  const { created } = await user.call('Mailbox/set', { create: { label: { name: 'Bills' } } });
  const page = await visit(user, '/settings/general');
  await expectShown(page, 'of 15 GB used');
  await page.getByLabel('Let my reports count').uncheck();
  await expect.poll(async () => (await user.call('SpamSettings/get')).list[0].sharesReports).toBe(false);
  await expectAccessible(page);

  await link(page, 'Identities').click();
  await button(page, `Edit ${user.address}`).click();
  await page.getByLabel('Signature').fill('Accounts <desk>');
  await button(page, 'Save').click();
  await button(page, 'Compose').click();
  await expectShown(page.getByLabel('Message body'), 'Accounts <desk>');
  await button(page, 'Save and close').click();

  await link(page, 'Filters').click();
  await button(page, 'New filter').click();
  await page.getByLabel('Part of the message').selectOption('Subject');
  await page.getByLabel('Text to look for').fill(odd.toLowerCase());
  await page.getByLabel('Matching mail should').selectOption('Skip the Inbox');
  await page.getByLabel('Get the label').selectOption('Bills');
  await button(page, 'Try on past mail').click();
  await expectShown(page, 'It matches 1 of your last 2 messages');
  await expectAccessible(page);
  await button(page, 'Save filter').click();
  await button(page, 'Edit filter 1').waitFor();
  await server.deliver(user, mail({ subject: `${odd} 2` }));
  expect([await user.subjectsIn('Bills'), await user.subjectsIn('archive')]).toEqual([[`${odd} 2`], [`${odd} 2`]]);
  expect(await user.subjectsIn('inbox')).toHaveLength(2);
  await user.call('Mailbox/set', { destroy: [created.label.id], onDestroyRemoveEmails: true });
  await server.deliver(user, mail({ subject: `${odd} 3` }));
  expect(await user.subjectsIn('archive')).toEqual([`${odd} 2`, `${odd} 3`]);
  await expect(user.mailboxId('Bills')).rejects.toThrow('no mailbox');

  server.dns.set('_dmarc.bank.test', 'TXT', ['v=DMARC1; p=reject']);
  const to = [other.address, user.address.replace('@', '+tag@')];
  await server.smtp.offer({ from: 'forger@far.test', to, raw: mail({ from: 'alerts@bank.test' }) });
  await server.smtp.send({ from: 'both@far.test', to, raw: mail() });
  await link(page, 'Vacation').click();
  await page.getByLabel('Send an automatic reply').check();
  await page.getByLabel('Message', { exact: true }).fill('Back on Monday.');
  await button(page, 'Save').click();
  await expectShown(page, 'The vacation reply is on');
  expect((await user.call('VacationResponse/get')).list).toMatchObject([
    { isEnabled: true, textBody: 'Back on Monday.' },
  ]);

  await link(page, 'Where is my mail?').click();
  await expectShown(page.locator('.story', { hasText: 'forger@far.test' }), 'Refused');
  await expectShown(page.locator('.story', { hasText: 'both@far.test' }), 'Delivered');
  const told = await (await page.request.get('/v1/account/deliveries')).text();
  expect(told).toContain(to[1]);
  expect(told).not.toContain(other.address);
});

test('the signature follows the sender that is chosen, and what was written stays', async () => {
  const user = await server.addUser();
  const identity = (name, textSignature) => ({ name, email: user.address, textSignature });
  const create = { desk: identity('Desk', 'Accounts  "desk" <1>\n--\nFloor 2'), home: identity('Home', 'At home') };
  await user.call('Identity/set', { create: { ...create, bare: identity('Bare', '') } });
  const page = await visit(user);
  await button(page, 'Compose').click();
  const body = page.getByLabel('Message body');
  const choose = (name) => page.getByRole('combobox', { name: 'From' }).selectOption(`${name} <${user.address}>`);
  const lines = async () => (await body.locator('p').allTextContents()).map((line) => line.trim()).filter(Boolean);

  await choose('Desk');
  await body.locator('p').first().click();
  await page.keyboard.type('Hello');
  await expect.poll(lines).toEqual(['Hello', '--', 'Accounts "desk" <1>', '--', 'Floor 2']);
  await choose('Home');
  await expect.poll(lines).toEqual(['Hello', '--', 'At home']);
  await choose('Bare');
  await expect.poll(lines).toEqual(['Hello']);

  await choose('Home');
  await body.getByText('At home').click();
  await page.keyboard.press('End');
  await page.keyboard.type(' until Monday');
  await choose('Desk');
  await expect.poll(lines).toEqual(['Hello', '--', 'At home until Monday']);
});
