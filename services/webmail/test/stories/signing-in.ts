import { TOTP } from 'otpauth';
import { expect, test } from 'vitest';
import { button, choose, dialog, expectAccessible, expectShown, link, newPage, server } from '../rig.ts';

const statusWith = async (address, password) =>
  (await fetch(`${server.url}/jmap/session`, { headers: { authorization: `Basic ${btoa(`${address}:${password}`)}` } }))
    .status;

test('a visitor registers, changes the password, turns on two-step sign-in, and then needs an app password elsewhere', async () => {
  const page = await newPage();
  await page.goto('/');
  await button(page, 'Create an account').click();
  await expectAccessible(page);
  await page.getByLabel('User name').fill('Newcomer');
  await page.getByLabel('Password').fill('the first password');
  await button(page, 'Create account').click();
  await expectShown(page, 'You are all caught up');
  expect(await page.evaluate('document.cookie')).toBe('');

  await link(page, 'Settings').click();
  await link(page, 'Security').click();
  await page.getByLabel('Your password').fill('the first password');
  await page.getByLabel('New password').fill('the second password');
  await button(page, 'Change password').click();
  await expectShown(page, 'Your password has been changed');
  expect(await statusWith('newcomer@example.test', 'the second password')).toBe(200);

  await button(page, 'Set up').click();
  const totp = new TOTP({ secret: await page.locator('.secret').textContent() });
  const usedCode = totp.generate();
  await page.getByLabel('Code from the app').fill(usedCode);
  await dialog(page).getByLabel('Your password').fill('the second password');
  await button(page, 'Turn on').click();
  await expectShown(page, 'Your recovery codes');
  const [recoveryCode] = (await page.locator('.secret').textContent()).split('\n');
  await page.keyboard.press('Escape');
  await button(page, 'Turn off').waitFor();
  expect(await statusWith('newcomer@example.test', 'the second password')).toBe(401);

  await button(page, 'New app password').click();
  await page.getByLabel('Name of the app').fill('Phone');
  await dialog(page).getByLabel('Your password').fill('the second password');
  await button(page, 'Create').click();
  await expectShown(page, 'Your app password');
  const secret = await page.locator('.secret').textContent();
  expect(await statusWith('newcomer@example.test', secret)).toBe(200);
  await page.keyboard.press('Escape');
  await expectAccessible(page);
  await button(page, 'Revoke Phone').click();
  await button(page, 'Revoke').click();
  await expect.poll(() => statusWith('newcomer@example.test', secret)).toBe(401);

  await button(page, /^Account/).click();
  await choose(page, 'Sign out');
  await page.getByLabel('Address').fill('Newcomer@Example.test');
  await page.getByLabel('Password').fill('the first password');
  await button(page, 'Sign in').click();
  await expectShown(page, 'The address or the password is not right');
  await page.getByLabel('Password').fill('the second password');
  await button(page, 'Sign in').click();
  await page.getByLabel('Code from').fill(usedCode);
  await button(page, 'Sign in').click();
  await expectShown(page, 'was already used');
  await page.getByLabel('Code from').fill(totp.generate({ timestamp: Date.now() + 30_000 }));
  await button(page, 'Sign in').click();
  await expectShown(page, 'You are all caught up');

  const data = { address: 'newcomer@example.test', password: 'the second password', code: recoveryCode.toUpperCase() };
  const recover = async () =>
    (await page.request.post('/webmail/session', { data, headers: { origin: server.url } })).status();
  expect([await recover(), await recover()]).toEqual([200, 403]);
});
