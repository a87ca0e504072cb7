/** Sends mail as fast as a server takes it, and waits until all of it is in the mailboxes. */
import { setTimeout as sleep } from 'node:timers/promises';
import { openAccount, type Account } from '../clients/account.ts';
import { connectSmtp } from '../clients/smtp.ts';
import type { Bench, Flags } from '../scenario.ts';
import { addressOf, type Server } from '../servers/server.ts';
import { makeMail, type Mail } from './mail.ts';

const POLL_MS = 50;
/** Of more users than this, only those who get the last messages are watched. */
const WATCHED_USERS = 100;

export const LOAD_FLAGS = {
  messages: { default: 5000, about: 'how many to send' },
  users: { default: 100, about: 'how many accounts they go to' },
  connections: { default: 64, about: 'SMTP connections at once' },
  'per-connection': { default: 100, about: 'messages before a connection is replaced' },
  mixed: { default: false, about: 'one message in ten carries a 330 KB attachment' },
} satisfies Flags;

export interface Load {
  /** Dealt to the users in turn. */
  mail: Mail[];
  firstUser?: number;
  connections: number;
  perConnection: number;
  /** Also wait until search finds each user's last message. */
  search?: boolean;
}

/** Milliseconds from the first connection until the last message reached each stage. */
export interface Timings {
  accepted: number;
  delivered: number;
  searchable: number;
  /** From MAIL FROM to the 250, for each message. */
  replies: number[];
}

/** The load that `LOAD_FLAGS` describe. */
export function loadFromFlags(bench: Bench): Load {
  const attachmentBytes = (index: number): number => (bench.isOn('mixed') && index % 10 === 0 ? 330_000 : 0);
  return {
    mail: makeMail(bench.text('seed'), bench.number('messages'), attachmentBytes),
    connections: bench.number('connections'),
    perConnection: bench.number('per-connection'),
  };
}

/** Throws if a message is refused, or arrives twice. */
export async function deliver(server: Server, load: Load): Promise<Timings> {
  using open = new DisposableStack();
  const users: { account: Account; expected: number; token: string | undefined }[] = [];
  const shares = Map.groupBy(load.mail, (_, index) => recipientOf(server, load, index));
  const lastRecipients = load.mail.map((_, index) => recipientOf(server, load, index)).slice(-WATCHED_USERS);
  for (const user of new Set(lastRecipients)) {
    const account = open.use(await openAccount(server, user));
    const share = shares.get(user) ?? [];
    users.push({ account, expected: (await account.count()) + share.length, token: share.at(-1)?.token });
  }

  const started = performance.now();
  const replies = await sendAll(server, load);
  const accepted = performance.now() - started;

  for (const { account, expected } of users) {
    let count;
    while ((count = await account.count()) < expected) await sleep(POLL_MS);
    if (count !== expected) throw new Error(`An account of ${server.name} has ${count} messages, not ${expected}.`);
  }
  const delivered = performance.now() - started;

  for (const { account, token } of load.search ? users : []) {
    if (token) while (!(await account.finds(token))) await sleep(POLL_MS);
  }
  return { accepted, delivered, searchable: performance.now() - started, replies };
}

function recipientOf({ users }: Server, { firstUser = 0 }: Load, index: number): number {
  return (firstUser + index) % users;
}

async function sendAll(server: Server, load: Load): Promise<number[]> {
  const { mail, connections, perConnection } = load;
  const replies: number[] = [];
  const refusals: string[] = [];
  let next = 0;

  async function sendOnOneConnection(): Promise<void> {
    using client = await connectSmtp(server.ports.smtp);
    for (let sent = 0; sent < perConnection; sent++) {
      const index = next++;
      const message = mail[index];
      if (!message) return;
      const before = performance.now();
      const reply = await client.send(message.from, addressOf(recipientOf(server, load, index)), message.data);
      if (reply.startsWith('250')) replies.push(performance.now() - before);
      else refusals.push(`message ${index}: ${reply}`);
    }
  }
  async function keepSending(): Promise<void> {
    while (next < mail.length) await sendOnOneConnection();
  }

  await Promise.all(Array.from({ length: connections }, keepSending));
  if (refusals.length > 0) {
    throw new Error(`${server.name} refused ${refusals.length} messages:\n${refusals.slice(0, 10).join('')}`);
  }
  return replies;
}
