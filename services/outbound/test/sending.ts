/** A server whose outbound workers run in the test's process, so that they follow the test's clock. */
import { createResolver } from '@postern/dns';
import { findEntry, wakeAllWorkers } from '@postern/outbox';
import { Metrics } from '@postern/platform';
import { openQueue } from '@postern/stores';
import { FarWorld, mail, PUBLIC, startServer } from '@postern/testkit';
import { simpleParser } from 'mailparser';
import { expect } from 'vitest';
import { startOutbound } from '../src/index.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

export async function startSending() {
  const cleanUp = new AsyncDisposableStack();
  const env = { ...PUBLIC, POSTERN_LOG_LEVEL: 'error' };
  const server = cleanUp.use(await startServer({ env, roles: ['delivery'] }));
  const far = cleanUp.use(new FarWorld(server));
  const stores = await server.stores();
  const queue = cleanUp.adopt(await openQueue(stores), (opened) => opened.close());
  const tlsOutcomes = [];

  const realNow = Date.now;
  let offset = 0;
  Date.now = () => realNow() + offset;
  cleanUp.defer(() => void (Date.now = realNow));

  const startWorker = () =>
    startOutbound({
      ...stores,
      metrics: new Metrics(),
      dns: createResolver({ servers: [server.dns.address] }),
      openQueue: async () => queue,
      onTlsOutcome: (outcome) => tlsOutcomes.push(outcome),
    });
  cleanUp.adopt(await startWorker(), (worker) => worker.close());

  const recipientsOf = async (queueId: string) => (await findEntry(stores.outbox.parts, queueId))?.recipients ?? [];

  /** The recipients, once none is waiting for a worker. */
  async function tried(queueId: string) {
    const isAtRest = ({ state, dueAt }) => state !== 'sending' && (dueAt === null || dueAt > Date.now());
    let recipients = [];
    await expect
      .poll(async () => (recipients = await recipientsOf(queueId)).every(isAtRest), { interval: 10 })
      .toBe(true);
    return recipients;
  }

  async function addSender() {
    const { account, address } = await server.addUser();
    const submit = (to, { content = mail({ from: address }), ...rest } = {}) => {
      const recipients = [to].flat().map((each) => (typeof each === 'string' ? { address: each } : each));
      return stores.outbox.submit(account, { sender: address, recipients, content: Buffer.from(content), ...rest });
    };
    return {
      account,
      address,
      submit,
      send: async (to, options = {}) => tried(await submit(to, options)),
      /** Once all local mail that is not held has arrived. */
      async inbox() {
        const waiting = () =>
          stores.database`select from outbox_recipients where destination = '(local)' and due_at is not null`;
        await expect.poll(async () => (await waiting()).length, { interval: 10 }).toBe(0);
        await server.drained();
        const reader = stores.mailstore.reader(account);
        const inbox = (await reader.mailboxes()).find(({ role }) => role === 'inbox');
        const rows = await stores.database`
          select email_key from memberships where account_id = ${account.id} and mailbox_id = ${inbox.id}`;
        const emails = (await reader.emails(rows.map(({ emailKey }) => emailKey))).toSorted((a, b) => a.key - b.key);
        const raws = await reader.readMessages(emails);
        return Promise.all(raws.map(async (raw) => ({ ...(await simpleParser(raw)), raw: raw.toString() })));
      },
    };
  }

  return {
    server,
    stores,
    far,
    tlsOutcomes,
    startWorker,
    addSender,
    tried,
    async advanceTo(time: number) {
      offset += Math.max(time - Date.now(), 0);
      await wakeAllWorkers(stores.database);
    },
    close: () => cleanUp.disposeAsync(),
  };
}
