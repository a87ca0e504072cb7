/** Watches a user's mail arrive, over JMAP where the server has it and otherwise over IMAP. */
import { addressOf, type Server } from '../servers/server.ts';
import { connectImap } from './imap.ts';
import { connectJmap } from './jmap.ts';

export interface Account extends Disposable {
  count(): Promise<number>;
  finds(word: string): Promise<boolean>;
}

export async function openAccount(server: Server, user: number): Promise<Account> {
  return server.name === 'dovecot' ? overImap(server, user) : overJmap(server, user);
}

async function overJmap(server: Server, user: number): Promise<Account> {
  const client = await connectJmap(server.ports.http, addressOf(user));
  return {
    async count() {
      const [{ list }] = await client.call<[{ list: { totalEmails: number }[] }]>(['Mailbox/get', {}]);
      return list.reduce((sum, mailbox) => sum + mailbox.totalEmails, 0);
    },
    async finds(word) {
      const [{ ids }] = await client.call<[{ ids: string[] }]>(['Email/query', { filter: { text: word } }]);
      return ids.length > 0;
    },
    [Symbol.dispose]() {},
  };
}

async function overImap(server: Server, user: number): Promise<Account> {
  const client = await connectImap(server.ports.imap, addressOf(user));
  return {
    count: async () => Number(/MESSAGES (\d+)/.exec(await client.command('STATUS INBOX (MESSAGES)'))?.[1]),
    async finds(word) {
      await client.command('EXAMINE INBOX');
      const hits = await client.command(`SEARCH BODY ${word}`);
      await client.command('CLOSE');
      return /^\* SEARCH \d/m.test(hits);
    },
    [Symbol.dispose]: () => client[Symbol.dispose](),
  };
}
