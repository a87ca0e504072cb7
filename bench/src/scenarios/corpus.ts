import { connectJmap, type JmapClient } from '../clients/jmap.ts';
import { dotStuff } from '../clients/smtp.ts';
import { readCorpus, type CorpusMessage } from '../load/corpus.ts';
import { deliver, LOAD_FLAGS } from '../load/deliver.ts';
import type { Scenario } from '../scenario.ts';
import { addressOf } from '../servers/server.ts';

const PAGE = 100;

export const scenario: Scenario = {
  about: 'the whole corpus into Postern by SMTP and out by JMAP; each download must end with the bytes that were sent',
  flags: { users: LOAD_FLAGS.users, connections: LOAD_FLAGS.connections },
  onRequest: true,

  async run(bench) {
    if (!bench.servers.includes('postern')) return;
    // Neighbours go to different users, so messages that share an id are not taken for resends.
    const corpus = readCorpus(bench.text('seed'))
      .map((message) => ({ ...message, id: /^message-id:\s*(.*)/im.exec(message.text)?.[1] ?? '' }))
      .toSorted((a, b) => a.id.localeCompare(b.id));
    const mail = corpus.map(({ text }) => ({ from: 'corpus@sender0.test', data: dotStuff(text) }));

    await using server = await bench.start('postern', bench.number('users'));
    const { delivered } = await deliver(server, { mail, connections: bench.number('connections'), perConnection: 100 });

    const started = performance.now();
    const changed: string[] = [];
    for (let user = 0; user < server.users; user++) {
      const sent = corpus.filter((_, index) => index % server.users === user);
      const downloads = await downloadAll(await connectJmap(server.ports.http, addressOf(user)));
      changed.push(...unmatched(sent, downloads));
    }
    const rate = (ms: number): number => Math.round((corpus.length * 1000) / ms);
    console.table({
      postern: {
        sent: corpus.length,
        intact: corpus.length - changed.length,
        'delivered/s': rate(delivered),
        'downloaded/s': rate(performance.now() - started),
      },
    });
    if (changed.length > 0) throw new Error(`No download ends with the bytes of:\n${changed.slice(0, 20).join('\n')}`);
  },
};

async function downloadAll(client: JmapClient): Promise<Buffer[]> {
  const downloads: Buffer[] = [];
  for (;;) {
    const [, { list }] = await client.call<[unknown, { list: { blobId: string }[] }]>(
      ['Email/query', { position: downloads.length, limit: PAGE }],
      ['Email/get', { '#ids': { resultOf: '0', name: 'Email/query', path: '/ids' }, properties: ['blobId'] }],
    );
    if (list.length === 0) return downloads;
    for (const { blobId } of list) downloads.push(await client.download(blobId));
  }
}

/** The names of the messages left over when each download has vouched for one. Longest first: one may end another. */
function unmatched(sent: CorpusMessage[], downloads: Buffer[]): string[] {
  const unused = downloads.map((download) => download.toString('latin1'));
  const names: string[] = [];
  for (const { name, text } of sent.toSorted((a, b) => b.text.length - a.text.length)) {
    const index = unused.findIndex((download) => download.endsWith(text));
    if (index === -1) names.push(name);
    else unused.splice(index, 1);
  }
  return names;
}
