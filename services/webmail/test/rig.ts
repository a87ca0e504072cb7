/** A real server and a real Chromium, and a sender's web site on loopback. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { startServer, type TestServer, type TestUser } from '@postern/testkit';
import axe from 'axe-core';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import { generate } from 'selfsigned';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

export const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };

export let server: TestServer;
export const site = { url: '', requests: [] as string[] };
let browser: Browser;
const resources = new AsyncDisposableStack();

beforeAll(async () => {
  const env = {
    NODE_EXTRA_CA_CERTS: await startSite(),
    POSTERN_ALLOW_PRIVATE_TARGETS: 'true',
    POSTERN_REGISTRATION_DOMAINS: 'example.test',
  };
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find((path) => existsSync(path));
  const args = ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  await Promise.all([
    startServer({ env }).then((started) => (server = resources.use(started))),
    chromium.launch({ executablePath, args }).then((started) => (browser = resources.use(started))),
  ]);
  server.dns.set('shop.test', 'A', ['127.0.0.1']);
  server.dns.set('shop.test', 'TXT', ['v=spf1 ip4:127.0.0.1 -all']);
});
afterAll(() => resources.disposeAsync());

/** Returns the file of its certificate. */
async function startSite(): Promise<string> {
  const extensions = [{ name: 'subjectAltName', altNames: [{ type: 2, value: 'shop.test' }] }];
  const pair = await generate([{ name: 'commonName', value: 'shop.test' }], {
    algorithm: 'sha256',
    keySize: 2048,
    extensions,
  });
  const folder = resources.adopt(await mkdtemp(join(tmpdir(), 'postern-site-')), (path) =>
    rm(path, { recursive: true }),
  );
  await writeFile(join(folder, 'site.pem'), pair.cert);
  const web = createServer({ key: pair.private, cert: pair.cert }, async (request, response) => {
    site.requests.push(`${request.method} ${request.url} ${await text(request)}`.trim());
    response.writeHead(200, { 'content-type': 'image/png' }).end(Buffer.from(PIXEL, 'base64'));
  });
  await once(resources.use(web).listen(0, '127.0.0.1'), 'listening');
  site.url = `https://shop.test:${web.address().port}`;
  return join(folder, 'site.pem');
}

/** A new browser profile. The test fails if the page throws. */
export async function newPage(options = {}): Promise<Page> {
  const context = await browser.newContext({
    baseURL: server.url,
    locale: 'en-US',
    reducedMotion: 'reduce',
    ...options,
  });
  const errors = [];
  context.on('weberror', (each) => errors.push(each.error().message));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  return context.newPage();
}

export async function visit(user: TestUser, path = '/', options = {}): Promise<Page> {
  const page = await newPage(options);
  await page.request.post('/webmail/session', {
    data: { address: user.address, password: user.password },
    headers: { origin: server.url },
  });
  await page.goto(path);
  return page;
}

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });
export const link = (within: Page | Locator, name: string | RegExp) => within.getByRole('link', { name });
export const choose = (page: Page, name: string) => page.locator('[role^=menuitem]', { hasText: name }).click();
export const dialog = (page: Page) => page.locator('dialog');

export const expectShown = (page: Page | Locator, words: string | RegExp) => page.getByText(words).first().waitFor();

export function expectRows(page: Page, subjects: string[]) {
  return expect.poll(() => page.locator('.row-subject:visible').allTextContents()).toEqual(subjects);
}

/** A sender's HTML is not ours to judge, and its frame runs no script. */
export async function expectAccessible(page: Page): Promise<void> {
  if (!(await page.evaluate('Boolean(window.axe)'))) await page.evaluate(axe.source);
  async function faults() {
    const { violations } = await page.evaluate('axe.run({ iframes: false, resultTypes: ["violations"] })');
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 200)).join(' ')}`);
  }
  // Polled, since a page that changes while it is being read can seem to have faults.
  await expect.poll(faults).toEqual([]);
  await expect.poll(() => page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
}

/** A notice offers Undo for ten seconds, which a busy machine may take to get there. This makes it ten minutes. */
export async function keepNotices(page: Page): Promise<void> {
  await page.evaluate(() => {
    const start = window.setTimeout;
    window.setTimeout = (run, ms, ...rest) => start(run, ms === 10_000 ? 600_000 : ms, ...rest);
  });
}

/** The headers and body of a multipart message, for `mail`. */
export function multipart(...parts: string[]) {
  const body = `${parts.map((part) => `--cut\n${part}\n`).join('')}--cut--`;
  return { headers: { 'Content-Type': 'multipart/related; boundary=cut' }, body };
}
