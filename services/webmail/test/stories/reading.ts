import { mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import {
  button,
  choose,
  dialog,
  expectAccessible,
  expectShown,
  link,
  multipart,
  PIXEL,
  server,
  site,
  visit,
} from '../rig.ts';

const loadedImages = (page) =>
  page
    .frameLocator('iframe')
    .locator('img:not([src^=data])')
    .evaluateAll((all) => all.filter((each) => each.naturalWidth > 0).length);

test('a conversation folds quotes, shows its own pictures and files, and asks before loading others', async () => {
  const user = await server.addUser();
  const from = 'Shop <news@shop.test>';
  const parts = multipart(
    `Content-Type: text/html\n\n<p>Shipped</p><img src="cid:logo"><img src="${site.url}/banner.png"><blockquote type="cite">Old words</blockquote>`,
    `Content-Type: image/png\nContent-ID: <logo>\nContent-Transfer-Encoding: base64\n\n${PIXEL}`,
    'Content-Type: text/csv\nContent-Disposition: attachment; filename="items.csv"\n\nlamp,1',
  );
  const headers = {
    ...parts.headers,
    'List-Unsubscribe': `<${site.url}/leave>`,
    'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
  };
  await server.deliver(
    user,
    mail({ subject: 'Your order', messageId: 'order@far.test', body: 'Thanks!\n\nSupport wrote:\n> Earlier text' }),
  );
  await server.smtp.send({
    from: 'news@shop.test',
    to: user.address,
    raw: mail({ from, subject: 'Re: Your order', references: ['order@far.test'], headers, body: parts.body }),
  });
  await server.drained();

  const page = await visit(user);
  await link(page, 'Your order').click();
  await expectShown(page, 'Verified: shop.test');
  await expectShown(page, 'Not verified');
  for (const [part, words] of [
    [page, 'Earlier text'],
    [page.frameLocator('iframe'), 'Old words'],
  ]) {
    const quoted = part.locator('details', { hasText: words });
    expect(await quoted.getAttribute('open')).toBeNull();
    await quoted.locator('summary').click();
    expect(await quoted.innerText()).toContain(words);
  }
  await expect.poll(() => loadedImages(page)).toBe(1);
  expect(await (await page.request.get(await link(page, 'items.csv').getAttribute('href'))).text()).toBe('lamp,1');
  await expectAccessible(page);
  expect(site.requests).toEqual([]);

  await button(page, 'Show images').click();
  await expect.poll(() => loadedImages(page).catch(() => 0)).toBe(2);
  await button(page, 'Unsubscribe').click();
  await button(dialog(page), 'Unsubscribe').click();
  await expectShown(page, 'Unsubscribed from Shop');
  expect(site.requests.splice(0)).toEqual(['GET /banner.png', 'POST /leave List-Unsubscribe=One-Click']);
  await expect
    .poll(() => user.emailsIn('inbox'))
    .toMatchObject([{ keywords: { $seen: true } }, { keywords: { $seen: true } }]);
});

test('hostile HTML in a body, name, subject, label or file name runs nothing and loads nothing, and spam says why', async () => {
  const user = await server.addUser();
  const bait = `<img src=/bait onerror=alert(1)><script>alert(2)</script>`;
  const html = `${bait}<p>Marker</p><svg onload=alert(3)></svg><a href="javascript:alert(4)">Trap</a>
    <link rel=stylesheet href=${site.url}/bait><style>@import "${site.url}/bait"; p { background: url(${site.url}/bait) }</style>
    <iframe src=/bait></iframe><video poster=/bait></video><img srcset="${site.url}/bait 1x"><base href=${site.url}/bait>
    <meta http-equiv=refresh content="0;url=/bait"><form action=/bait><input autofocus onfocus=alert(5)></form>`;
  const parts = multipart(
    `Content-Type: text/html\n\n${html}`,
    `Content-Type: text/html\nContent-Disposition: attachment; filename="${bait}"\n\n${bait}`,
  );
  server.dns.set('_dmarc.strict.test', 'TXT', ['v=DMARC1; p=quarantine']);
  await server.deliver(user, mail({ from: `"${bait}" <it@strict.test>`, subject: `Urgent ${bait}`, ...parts }));
  await user.call('Mailbox/set', { create: { label: { name: '<img src=bait onerror=alert(6)>' } } });

  const page = await visit(user, '/settings/general');
  const misdeeds = [];
  page.on('dialog', (each) => misdeeds.push(each.message()));
  page.on('request', (each) => /^[^?]*\/bait$/.test(each.url()) && misdeeds.push(each.url()));
  await page.getByLabel('Search mail').fill('urgent in:anywhere');
  await page.keyboard.press('Enter');
  await link(page, `Urgent ${bait}`).click();
  await page.frameLocator('iframe').getByText('Trap').click();
  await link(page.getByLabel('Attachments'), bait).waitFor();
  expect(await page.locator('.notice.warning').innerText()).toMatch(
    /Why is this in Spam\?[^]*(DMARC|strict\.test|domain)/,
  );
  await button(page, 'Forward').click();
  await page.locator('.composer summary').click();
  await page.frameLocator('.composer iframe').getByText('Marker').waitFor();

  // Even what got past the sanitiser would be stopped by the frame.
  await page
    .locator('.message iframe')
    .evaluate((frame, raw) => (frame.contentDocument.body.innerHTML = raw), '<img src=/v1/account onerror=alert(7)>');
  await expect
    .poll(() =>
      page
        .frameLocator('.message iframe')
        .locator('img')
        .evaluate((image) => image.complete),
    )
    .toBe(true);
  await button(page, 'Discard draft').click();
  await button(page, 'Report not spam').click();
  await expect.poll(() => user.subjectsIn('inbox')).toHaveLength(1);
  expect([...misdeeds, ...site.requests]).toEqual([]);
});

test('a shared account is read and answered under its own address, and a read-only one stays as it is', async () => {
  const [user, desk, records, customer] = await Promise.all([1, 2, 3, 4].map(() => server.addUser()));
  const { shares } = (await server.stores()).directory;
  await shares.grant(desk.account, user.account, { isReadOnly: false });
  await shares.grant(records.account, user.account, { isReadOnly: true });
  const outlook = '<p>Any news?</p><hr><div><b>From:</b> Desk<br><b>Sent:</b> Monday</div><p>Old words</p>';
  const headers = { 'Content-Type': 'text/html', 'Reply-To': customer.address };
  await server.deliver(desk, mail({ subject: 'Ticket', headers, body: outlook }));
  await server.deliver(records, mail({ subject: 'Filed', body: 'On file.' }));

  const page = await visit(user);
  await button(page, /^Account/).click();
  await choose(page, desk.address);
  await link(page, 'Ticket').click();
  await page.frameLocator('iframe').locator('details:not([open])', { hasText: 'Old words' }).waitFor();
  await button(page, 'Reply').click();
  await page.locator('.conversation').getByLabel('Message body').press('Control+Enter');
  await expect.poll(() => desk.emailsIn('sent')).toMatchObject([{ from: [{ email: desk.address }] }]);

  await button(page, /^Account/).click();
  await choose(page, records.address);
  await link(page, 'Filed').click();
  await expectShown(page.locator('.plain-text'), 'On file.');
  expect(await button(page, 'Reply').count()).toBe(0);
  expect(await page.locator('.toast').count()).toBe(0);
  await link(page, 'Inbox 1 unread').waitFor();
});
