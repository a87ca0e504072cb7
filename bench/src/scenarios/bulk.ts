import { connectImap } from '../clients/imap.ts';
import { connectJmap, type JmapClient, mailboxWithRole } from '../clients/jmap.ts';
import { fill } from '../load/fill.ts';
import type { Scenario } from '../scenario.ts';
import { addressOf, type Server } from '../servers/server.ts';
import { type Medians, medianTimes, printTimes } from '../time-calls.ts';

/** Within every server's `maxObjectsInSet`. */
const EMAILS_PER_CALL = 2500;

export const scenario: Scenario = {
  about: 'marking and moving a whole mailbox, by JMAP and by IMAP',
  onRequest: true,
  flags: { messages: { default: 10_000, about: 'how many the mailbox holds' } },

  async run(bench) {
    const table: Record<string, Medians> = {};
    for (const name of bench.servers.filter((each) => each !== 'dovecot')) {
      await using server = await bench.start(name, 1);
      await fill(bench, server, bench.number('messages'));
      table[name] = await timeChanges(server, bench.number('messages'));
    }
    printTimes(table);
  },
};

async function timeChanges(server: Server, count: number): Promise<Medians> {
  const jmap = await connectJmap(server.ports.http, addressOf(0));
  const inMailbox = await mailboxWithRole(jmap, 'inbox');
  const [{ created }] = await jmap.call<[{ created: { moved: { id: string } } }]>([
    'Mailbox/set',
    { create: { moved: { name: 'Moved' } } },
  ]);
  const batches: string[][] = [];
  for (let position = 0; position < count; position += EMAILS_PER_CALL) {
    const query = { filter: { inMailbox }, position, limit: EMAILS_PER_CALL };
    batches.push((await jmap.call<[{ ids: string[] }]>(['Email/query', query]))[0].ids);
  }
  const byJmap = await medianTimes(
    {
      'JMAP mark': () => patchAll(jmap, batches, { 'keywords/$seen': true }),
      'JMAP move': () => patchAll(jmap, batches, { mailboxIds: { [created.moved.id]: true } }),
    },
    1,
  );

  using imap = await connectImap(server.ports.imap, addressOf(0));
  const selected = await imap.command('SELECT Moved');
  if (!selected.includes(`* ${count} EXISTS`)) throw new Error(`${server.name} did not move all ${count} messages.`);
  const byImap = await medianTimes(
    {
      'IMAP mark': () => imap.command('STORE 1:* +FLAGS.SILENT (\\Flagged)'),
      'IMAP move': () => imap.command('MOVE 1:* INBOX'),
    },
    1,
  );
  return { ...byJmap, ...byImap };
}

async function patchAll(client: JmapClient, batches: string[][], patch: object): Promise<void> {
  for (const ids of batches) {
    const update = Object.fromEntries(ids.map((id) => [id, patch]));
    const [{ updated }] = await client.call<[{ updated: object | null }]>(['Email/set', { update }]);
    if (Object.keys(updated ?? {}).length !== ids.length) throw new Error('Some emails were not changed.');
  }
}
