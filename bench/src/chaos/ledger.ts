/** The checker's own record of every message that was offered, and of every 250. It asks Postern nothing. */
import { hash } from 'node:crypto';

export const USERS = Array.from({ length: 8 }, (_, index) => `user${index}@example.test`);
export const REMOTE_ADDRESS = 'friend@remote.test';
/** Two accounts at a time get the mail, so that workers contend for them. */
const MESSAGES_A_TURN = 600;

export type Way = 'inbound' | 'submission';

export interface Message {
  number: number;
  from: string;
  to: string;
  /** A second try at a message with a Message-ID must be recognised. Others are tried once. */
  mayResend: boolean;
  isAcknowledged: boolean;
}

export interface Window extends Disposable {
  /** Answers of 250 to tries that began after it was opened. */
  accepted: Record<Way, number>;
  /** Answers of 451 that came while it was open. */
  deferred: Record<Way, number>;
}

export class Ledger {
  readonly messages: Message[] = [];
  acknowledged = 0;
  /** Whatever else should never happen. */
  readonly complaints: string[] = [];
  readonly #windows = new Set<Window>();

  /** With `user`, a message that the user submits. */
  compose(user?: string): Message {
    const number = this.messages.length;
    const local = USERS[(Math.floor(number / MESSAGES_A_TURN) + (number % 2)) % USERS.length] ?? '';
    const message = {
      number,
      from: user ?? 'sender@far.test',
      to: user && number % 3 === 0 ? REMOTE_ADDRESS : local,
      mayResend: !user && number % 5 !== 0,
      isAcknowledged: false,
    };
    this.messages.push(message);
    return message;
  }

  /** Call this before a try begins, and the result with its reply. */
  begin(way: Way, message: Message): (reply: string) => void {
    const windows = [...this.#windows];
    return (reply) => {
      message.isAcknowledged = reply.startsWith('250');
      this.acknowledged += Number(message.isAcknowledged);
      if (reply.startsWith('5')) this.complaints.push(`Message ${message.number} was refused for good: ${reply}`);
      for (const { accepted } of windows) accepted[way] += Number(message.isAcknowledged);
      for (const { deferred } of this.#windows) deferred[way] += Number(reply.startsWith('451'));
    };
  }

  watch(): Window {
    const window: Window = {
      accepted: { inbound: 0, submission: 0 },
      deferred: { inbound: 0, submission: 0 },
      [Symbol.dispose]: () => this.#windows.delete(window),
    };
    this.#windows.add(window);
    return window;
  }
}

export function textOf({ number, from, to, mayResend }: Message): string {
  const messageId = mayResend ? `Message-ID: <${number}@far.test>\r\n` : '';
  const date = 'Date: Mon, 04 Jan 2027 09:00:00 +0000';
  return `From: ${from}\r\nTo: ${to}\r\n${messageId}${date}\r\nSubject: Parcel ${number}\r\n\r\n${bodyOf(number)}`;
}

/** The number of a message that has come back, unless its body has changed. */
export function numberOf(text: string): number | undefined {
  const number = Number(/^Subject: Parcel (\d+)\r\n/m.exec(text)?.[1]);
  return text.endsWith(`\r\n\r\n${bodyOf(number)}`) ? number : undefined;
}

function bodyOf(number: number): string {
  return `Your parcel has left the depot. Quote ${hash('md5', String(number))} if you write.\r\n`.repeat(8);
}
