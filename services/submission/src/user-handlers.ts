/** The answers to a user who has logged in. The rules are the outbox's; they are applied early where SMTP allows. */
import type { Account, Directory, Identified } from '@postern/directory';
import {
  maySendAs,
  type Outbox,
  type Outgoing,
  readMailParameters,
  readRecipientParameters,
  SendRefusal,
  type SendRefusalCode,
} from '@postern/outbox';
import { type Log, type Settings, withinDeadline } from '@postern/platform';
import { Reply, type UserHandlers } from '@postern/smtp';
import type { Trace } from '@postern/trace';

export interface Desk {
  settings: Settings;
  log: Log;
  directory: Directory;
  outbox: Outbox;
  trace: Trace;
  count(reply: Reply): void;
}

type Recipient = Outgoing['recipients'][number];

export const STORE_DEADLINE_MS = 10_000;

const LOGIN_ENDED = new Reply(421, '4.7.0', 'The login is no longer valid');
const BAD_RECIPIENTS = {
  malformed: new Reply(553, '5.1.3', 'That is not a mail address'),
  unknown: new Reply(550, '5.1.1', 'No such user here'),
  full: new Reply(452, '4.2.2', 'Mailbox is full, try again later'),
};
const REFUSALS: Partial<Record<SendRefusalCode, [code: number, status: `${4 | 5}.${number}.${number}`]>> = {
  invalidEmail: [550, '5.6.0'],
  invalidParameters: [501, '5.5.4'],
  invalidRecipients: [550, '5.1.1'],
  tooLarge: [552, '5.3.4'],
  rateLimit: [450, '4.7.1'],
  overQuota: [452, '4.2.2'],
};

export function userHandlers(desk: Desk, login: Identified): UserHandlers<Recipient> {
  const { directory, outbox, trace } = desk;
  const promptly = <T>(work: Promise<T>) => withinDeadline('directory', STORE_DEADLINE_MS, work);
  let account: Account = login.account;

  function refused(client: string, from: string, to: string[], reply: Reply): Reply {
    desk.count(reply);
    trace.note({ kind: 'refused', client, from, to, accountIds: [account.id], detail: String(reply) });
    return reply;
  }

  return {
    async checkSender(address, ip) {
      // The password may have been changed, or the token revoked, since the connection began.
      const current = await promptly(directory.logins.resume(account.id, login.credential));
      if (current.kind !== 'ok') return LOGIN_ENDED;
      account = current.account;
      if (address === '' || (await promptly(maySendAs(directory, account, address)))) return undefined;
      return refused(ip, address, [], new Reply(553, '5.7.1', `<${address}> is no address of ${account.address}`));
    },

    watchLogin: (end) =>
      directory.onChange(() => {
        // An outage ends nothing: the next MAIL is checked all the same.
        void directory.logins.resume(account.id, login.credential).then(
          ({ kind }) => kind !== 'ok' && end(LOGIN_ENDED),
          () => {},
        );
      }),

    async checkRecipient(address, client, sender, parameters) {
      const found = await promptly(outbox.findRecipient(address));
      if (typeof found === 'string') return refused(client.ip, sender, [address], BAD_RECIPIENTS[found]);
      try {
        return { address, ...readRecipientParameters(parameters) };
      } catch (error) {
        return refused(client.ip, sender, [address], replyTo(error));
      }
    },

    async receive({ client, sender, addresses, recipients, parameters }, content) {
      try {
        const options = { ...readMailParameters(parameters), protocol: client.protocol };
        const queueId = await outbox.submit(account, {
          sender,
          recipients,
          options,
          content: content.bytes,
          client: client.ip,
        });
        const reply = new Reply(250, '2.0.0', `Ok: queued as ${queueId}`);
        desk.count(reply);
        return reply;
      } catch (error) {
        return refused(client.ip, sender, addresses, replyTo(error));
      }
    },

    onRefusal: ({ client, sender, addresses }, reply) => void refused(client.ip, sender, addresses, reply),
  };
}

/** Any other failure goes on, and the client hears 451. */
function replyTo(error: unknown): Reply {
  if (!(error instanceof SendRefusal)) throw error;
  const [code, status] = REFUSALS[error.code] ?? [550, '5.7.1'];
  return new Reply(code, status, error.message);
}
