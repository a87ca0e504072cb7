/** Mail servers and users that keep sending, and turn to another zone when one fails them. */
import { setTimeout as sleep } from 'node:timers/promises';
import { connectSmtp, dotStuff } from '../clients/smtp.ts';
import { PASSWORD } from '../servers/server.ts';
import { ZONES } from './cluster.ts';
import { type Ledger, type Message, textOf, USERS } from './ledger.ts';

export interface Load {
  /** Connections from other servers, and from users. */
  senders: number;
  submitters: number;
  /** Each connection offers at most one message in this time. */
  waveMs: number;
}

const TIMEOUT_MS = 15_000;
const RETRY_MS = 1000;

/** Resolves when `stopping` has been signalled and each connection has had its last reply. */
export async function sendMail(ledger: Ledger, load: Load, stopping: AbortSignal): Promise<void> {
  async function keepSending(index: number, user?: string): Promise<void> {
    const login = user === undefined ? undefined : { user, password: PASSWORD };
    let message: Message | undefined;
    for (let turn = index; !stopping.aborted; turn++) {
      try {
        const host = `edge-${ZONES[turn % ZONES.length]}`;
        using smtp = await connectSmtp({ host, port: login ? 2465 : 2525, timeoutMs: TIMEOUT_MS }, login);
        // A connection that has lasted moves on, so that a zone that has come back gets mail again.
        for (let count = 0; count < 40 && !stopping.aborted; count++) {
          await sleep(load.waveMs - (Date.now() % load.waveMs));
          if (!message?.mayResend || message.isAcknowledged) message = ledger.compose(user);
          const record = ledger.begin(login ? 'submission' : 'inbound', message);
          record(await smtp.send(message.from, message.to, dotStuff(textOf(message))));
          if (!message.isAcknowledged) break;
        }
      } catch {
        // No answer is no promise.
      }
      if (!message?.isAcknowledged) await sleep(RETRY_MS);
      else await sleep(load.waveMs);
    }
  }

  await Promise.all([
    ...Array.from({ length: load.senders }, (_, index) => keepSending(index)),
    ...Array.from({ length: load.submitters }, (_, index) => keepSending(index, USERS[index % USERS.length])),
  ]);
}
