import type { Account } from '@postern/directory';
import { type Arguments, JmapClient } from './jmap-client.ts';

const PAGE = 250;

/** A user of a test server, who reads mail over JMAP. */
export class TestUser {
  readonly account: Account;
  readonly address: string;
  readonly password: string;
  readonly authorization: string;
  readonly #baseUrl: string;
  #client: Promise<JmapClient> | undefined;

  constructor(baseUrl: string, account: Account, password: string) {
    this.#baseUrl = baseUrl;
    this.account = account;
    this.address = account.address;
    this.password = password;
    this.authorization = `Basic ${Buffer.from(`${account.address}:${password}`).toString('base64')}`;
  }

  jmap(): Promise<JmapClient> {
    return (this.#client ??= JmapClient.connect(this.#baseUrl, this.authorization));
  }

  async call<Result = Arguments>(name: string, args: Arguments = {}): Promise<Result> {
    return (await this.jmap()).call<Result>(name, args);
  }

  /** By role, or else by name. */
  async mailboxId(role: string): Promise<string> {
    const { list } = await this.call<{ list: { id: string; role: string | null; name: string }[] }>('Mailbox/get');
    const mailbox = list.find((each) => each.role === role) ?? list.find((each) => each.name === role);
    if (!mailbox) throw new Error(`${this.address} has no mailbox ${role}.`);
    return mailbox.id;
  }

  /** Oldest first. `options` go to Email/get. */
  async emailsIn<Email = Arguments>(role: string, options: Arguments = {}): Promise<Email[]> {
    const query = {
      filter: { inMailbox: await this.mailboxId(role) },
      sort: [{ property: 'receivedAt' }],
      limit: PAGE,
    };
    const emails: Email[] = [];
    for (;;) {
      const { ids } = await this.call<{ ids: string[] }>('Email/query', { ...query, position: emails.length });
      if (ids.length === 0) return emails;
      const { list } = await this.call<{ list: (Email & { id: string })[] }>('Email/get', { ids, ...options });
      emails.push(...list.toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)));
    }
  }

  async subjectsIn(role: string): Promise<(string | null)[]> {
    const emails = await this.emailsIn<{ subject: string | null }>(role, { properties: ['subject'] });
    return emails.map(({ subject }) => subject);
  }

  /** The downloaded bytes, oldest first. */
  async messagesIn(role: string): Promise<Buffer[]> {
    const client = await this.jmap();
    const messages: Buffer[] = [];
    for (const { blobId } of await this.emailsIn<{ blobId: string }>(role, { properties: ['blobId'] })) {
      messages.push(await client.download(blobId));
    }
    return messages;
  }
}
