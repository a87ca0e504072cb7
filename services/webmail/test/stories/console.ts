import { mail } from '@postern/testkit';
import { test } from 'vitest';
import { button, choose, dialog, expectAccessible, expectShown, link, server, visit } from '../rig.ts';

test('an admin adds a domain, a user and an alias, and follows mail through the plots', async () => {
  const page = await visit(await server.addUser(undefined, { isAdmin: true }), '/console/domains');
  await page.getByLabel('New domain').fill('Branch.test');
  await button(page, 'Add domain').click();
  await expectShown(page, '_dmarc.branch.test');
  await expectAccessible(page);

  await link(page, 'Users').click();
  await button(page, 'Add user').click();
  await page.getByLabel('Address').fill('desk@branch.test');
  await page.getByLabel('Password').fill('a long password');
  await page.getByLabel('Quota').fill('2 gb');
  await button(page, 'Save').click();
  await expectShown(page, '0 B of 2 GB');
  await button(page, 'Edit desk@branch.test').click();
  await page.getByLabel('Address').fill('office@branch.test');
  await page.getByLabel('Suspended').check();
  await button(page, 'Save').click();
  await expectShown(page.locator('tr', { hasText: 'office@branch.test' }), 'Suspended');

  await link(page, 'Aliases').click();
  await page.getByLabel('Alias', { exact: true }).fill('help@branch.test');
  await page.getByLabel('Delivers to').fill('office@branch.test');
  await button(page, 'Add alias').click();
  await expectShown(page, 'help@branch.test');
  await server.deliver({ address: 'help@branch.test' }, mail());

  await link(page, 'Timeline').click();
  await page.getByLabel('Queue id').fill('help@branch.test');
  await button(page, 'Trace').click();
  await expectShown(page.locator('.story'), 'Delivered');
  await link(page, 'Overview').click();
  await page.getByRole('img', { name: /Delivered: at most [1-9]/ }).waitFor();
  await page.getByRole('img', { name: /Median: at most [1-9]/ }).waitFor();
  await expectAccessible(page);
});

test('an admin sees held mail by destination, and removes it', async () => {
  const admin = await server.addUser(undefined, { isAdmin: true });
  const page = await visit(admin, '/console/queue');
  await page.request.post('/v1/messages:send', {
    data: { to: 'desk@abroad.test', bodyText: 'Hello' },
    headers: { origin: server.url },
  });
  await button(page, 'abroad.test').click();
  await expectShown(page, 'desk@abroad.test');
  await expectAccessible(page);
  await button(page, 'Actions for abroad.test').click();
  await choose(page, 'Remove');
  await expectShown(dialog(page), 'Remove 1 message?');
  await button(dialog(page), 'Remove').click();
  await button(page, 'abroad.test').waitFor({ state: 'detached' });
});
