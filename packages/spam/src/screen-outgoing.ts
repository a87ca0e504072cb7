/** Judges what users send, so that a stolen password does not make this server a source of spam. */
import type { Account } from '@postern/directory';
import { asAddresses, lastHeader, type Part } from '@postern/mime';
import type { Outbox, Screen } from '@postern/outbox';
import { type Log, type Settings, theRow } from '@postern/platform';
import { examine } from './examine.ts';
import { findExecutable } from './executables/find-executable.ts';
import { JUNK_SCORE, type Reason, scoreOf } from './reasons.ts';
import { Scanners } from './scanners/scanners.ts';
import { Site, type SiteParts } from './site.ts';

interface Parts extends SiteParts {
  settings: Settings;
  log: Log;
  outbox: Pick<Outbox, 'holdAccount'>;
}

/** Within an hour. Less than this is somebody forwarding a curiosity. */
const HIJACKED = { messages: 5, recipients: 20 };
const HOUR_MS = 3_600_000;
const HOLD_REASON = 'The account looks hijacked: it has sent mail that scores as spam';
/** A user who writes to many is no stranger to be held to the rules for bulk senders. */
const UNCOUNTED = /^(?:bulk|lookalikeDomain|similarDomain)/;

export function outgoingScreen(parts: Parts): Screen {
  const scanners = new Scanners(parts.settings);
  let site: Site | undefined;

  async function contentReasons(message: Part): Promise<Reason[]> {
    if (!site) await (site = new Site(parts)).watch();
    const from = asAddresses(lastHeader(message.headers, 'from')?.value ?? '');
    const { reasons } = examine(await site.knowledge(), message, { from });
    return reasons.filter(({ code }) => !UNCOUNTED.test(code));
  }

  return async (account, message, { sender, recipients, client }) => {
    const program = findExecutable(message);
    const scan = program ? undefined : await scanners.scan(message, { sender, ip: client, user: account.address });
    const refusal = program ?? scan?.refusal;
    if (refusal) return { refuse: `The message cannot be sent, since it holds ${refusal}.` };

    const reasons = await contentReasons(message).catch((err: unknown) => {
      parts.log.error({ err }, 'outgoing message not judged');
      return [];
    });
    if (scoreOf([...reasons, ...(scan?.reasons ?? [])]) < JUNK_SCORE) return undefined;
    if (!(await looksHijacked(parts, account, recipients.length))) return undefined;
    parts.log.warn({ account: account.address }, 'account held, since it sends spam');
    await parts.outbox.holdAccount(account, HOLD_REASON);
    return { hold: HOLD_REASON };
  };
}

/** Counts one more message of spam. After a hold the count starts again, so that a released account is not held at once. */
async function looksHijacked({ mailstore }: Parts, { id, shard }: Account, recipients: number): Promise<boolean> {
  const sql = mailstore.shelf(shard).database;
  const now = Date.now();
  await sql`delete from outgoing_spam where account_id = ${id} and since < ${now - HOUR_MS}`;
  const sent = theRow(
    await sql<(typeof HIJACKED)[]>`
      insert into outgoing_spam values (${id}, ${now}, 1, ${recipients})
      on conflict (account_id) do update
      set messages = outgoing_spam.messages + 1, recipients = outgoing_spam.recipients + excluded.recipients
      returning messages, recipients`,
  );
  if (sent.messages < HIJACKED.messages && sent.recipients < HIJACKED.recipients) return false;
  await sql`delete from outgoing_spam where account_id = ${id}`;
  return true;
}
