import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { provide } from '../../../infra/toolchain/programs.js';
import { percentile } from '../figures.ts';
import { fill } from '../load/fill.ts';
import { multiply } from '../load/multiply.ts';
import type { Scenario } from '../scenario.ts';
import { addressOf, PASSWORD, type Server } from '../servers/server.ts';

/** The rest are copies of these. */
const DELIVERED = 2000;
const PATIENCE_MS = 15_000;
const BODY = '.plain-text, .message-frame[style*=height]';

type Figures = Record<string, number>;

export const scenario: Scenario = {
  about: 'the webmail in Chromium, with a large Inbox and one ten times as large',
  onRequest: true,
  flags: {
    messages: { default: 10_000, about: `how many the smaller one holds, in steps of ${DELIVERED}` },
    runs: { default: 5, about: 'how often each step is timed' },
  },

  async run(bench) {
    await using server = await bench.start('postern', 1);
    await fill(bench, server, DELIVERED);
    const args = ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
    await using browser = await chromium.launch({ executablePath: provide('chromium'), args });

    const table: Record<string, Figures> = {};
    let messages = DELIVERED;
    for (const times of [Math.ceil(bench.number('messages') / DELIVERED), 10]) {
      await multiply(join(server.directory, 'data'), times);
      messages *= times;
      const visits: Figures[] = [];
      for (let run = 0; run < bench.number('runs'); run++) visits.push(await visit(browser, server, run));
      for (const name of Object.keys(visits[0] ?? {})) {
        const values = visits.map((figures) => figures[name] ?? Number.NaN);
        (table[name] ??= {})[`${messages} messages`] = percentile(values, 0.5);
      }
    }
    console.table(table);
  },
};

/** Signed in, with nothing in the browser's cache. */
async function visit(browser: Browser, { ports }: Server, run: number): Promise<Figures> {
  const origin = `http://127.0.0.1:${ports.http}`;
  await using context = await browser.newContext({ baseURL: origin, viewport: { width: 1280, height: 720 } });
  const page = await context.newPage();
  const data = { address: addressOf(0), password: PASSWORD };
  await page.request.post('/webmail/session', { data, headers: { origin }, failOnStatusCode: true });

  await page.goto('/', { waitUntil: 'commit' });
  const figures: Figures = { 'Inbox shown, ms': await page.evaluate<number>(whenShown(linkOfRow(1))) };
  figures['open a conversation, ms'] = await timeStep(page, `${select(linkOfRow(run + 1))}.click()`, BODY);
  figures['first paint, ms'] = await page.evaluate<number>(
    `performance.getEntriesByName('first-contentful-paint')[0].startTime`,
  );
  figures['script, KB'] = await page.evaluate<number>(`
    performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js'))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize / 1000, 0)`);
  await timeStep(page, 'history.back()', '.pane:not([inert]) .row-link');

  const count = Number(await page.locator('.rows li').first().getAttribute('aria-setsize'));
  const jumps: number[] = [];
  const rows: number[] = [];
  for (const row of [0.25, 0.5, 0.75, 0.95].map((share) => Math.round(share * count))) {
    const scroll = `${select('.scroller')}.scrollTo(0, ${row} * ${select('.row')}.offsetHeight)`;
    jumps.push(await timeStep(page, scroll, linkOfRow(row + 1)));
    rows.push(await page.locator('.row').count());
  }
  return {
    ...figures,
    'slowest jump, ms': Math.max(...jumps),
    'most rows': Math.max(...rows),
    conversations: count,
  };
}

/** By the page's own clock, since the driver adds its delays. */
function timeStep(page: Page, script: string, shown: string): Promise<number> {
  return page.evaluate<number>(`(async () => {
    const started = performance.now();
    ${script};
    return (await ${whenShown(shown)}) - started;
  })()`);
}

/** A script that resolves with the time of the first frame that has the element. */
function whenShown(selector: string): string {
  return `(async () => {
    const deadline = performance.now() + ${PATIENCE_MS};
    while (!${select(selector)}) {
      if (performance.now() > deadline) throw new Error(${JSON.stringify(`The page never showed ${selector}.`)});
      await new Promise(requestAnimationFrame);
    }
    return performance.now();
  })()`;
}

function select(selector: string): string {
  return `document.querySelector(${JSON.stringify(selector)})`;
}

function linkOfRow(position: number): string {
  return `li[aria-posinset="${position}"] .row-link`;
}
