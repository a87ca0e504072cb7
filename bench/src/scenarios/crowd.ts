import { setTimeout as sleep } from 'node:timers/promises';
import { connectJmap, mailboxWithRole } from '../clients/jmap.ts';
import { readPage } from '../clients/read-page.ts';
import { connectSmtp } from '../clients/smtp.ts';
import { percentile } from '../figures.ts';
import { deliver, type Load, LOAD_FLAGS, loadFromFlags } from '../load/deliver.ts';
import { makeMail } from '../load/mail.ts';
import type { Bench, Scenario } from '../scenario.ts';
import { memoryOf } from '../servers/processes.ts';
import { addressOf, type Server } from '../servers/server.ts';

const BETWEEN_PAGES_MS = 20;
/** The server gives its garbage back after some quiet. */
const SETTLE_MS = 25_000;
const HINTED_USERS = 20;

export const scenario: Scenario = {
  about: "Postern's readers in a crowd: many push connections, and an inbox page while ingest runs flat out",
  flags: { ...LOAD_FLAGS, streams: { default: 10_000, about: 'event streams open at once, shared among the users' } },

  async run(bench) {
    if (!bench.servers.includes('postern')) return;
    await using server = await bench.start('postern', bench.number('users'));
    const push = await weighStreams(bench, server);
    const pages = await timePages(server, loadFromFlags(bench));
    console.table({ postern: { ...push, ...pages } });
  },
};

/** A hint is timed from the 250 until the last of the user's streams has it. */
async function weighStreams(bench: Bench, server: Server) {
  using open = new DisposableStack();
  const each = Math.ceil(bench.number('streams') / server.users);
  let hear = () => {};
  for (let user = 0; user < server.users; user++) {
    const client = await connectJmap(server.ports.http, addressOf(user));
    const streams = await Promise.all(Array.from({ length: each }, () => client.listen(() => hear())));
    for (const stream of streams) open.use(stream);
  }
  await sleep(SETTLE_MS);
  const megabytes = await memoryOf(server);

  using smtp = await connectSmtp(server.ports.smtp);
  const hints: number[] = [];
  for (const [user, { from, data }] of makeMail(bench.text('seed'), Math.min(HINTED_USERS, server.users)).entries()) {
    const heard = Promise.withResolvers<void>();
    let waiting = each;
    hear = () => {
      if (--waiting === 0) heard.resolve();
    };
    await smtp.send(from, addressOf(user), data);
    const accepted = performance.now();
    await heard.promise;
    hints.push(performance.now() - accepted);
  }
  return { [`MB with ${each * server.users} streams`]: megabytes, 'slowest hint ms': percentile(hints, 1) };
}

async function timePages(server: Server, load: Load) {
  const client = await connectJmap(server.ports.http, addressOf(0));
  const inMailbox = await mailboxWithRole(client, 'inbox');
  const delivered = deliver(server, { ...load, search: true }).then(() => true);
  const times: number[] = [];
  while (!(await Promise.race([delivered, sleep(BETWEEN_PAGES_MS, false)]))) {
    const started = performance.now();
    await readPage(client, { inMailbox });
    times.push(performance.now() - started);
  }
  return { 'page p50 ms': percentile(times, 0.5), 'page p99 ms': percentile(times, 0.99) };
}
