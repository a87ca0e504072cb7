/** One connection from its greeting to its end. Commands run one at a time, in the order in which they came. */
import { Refusal, type RefusalCode } from '@postern/mailstore';
import { errorCode, isOutage, PosternError } from '@postern/platform';
import { capabilities } from './capabilities.ts';
import type { Command, Completion } from './command.ts';
import { COMMANDS } from './commands.ts';
import { Bad, Disconnected, No } from './errors.ts';
import type { Session } from './session.ts';
import { Arguments } from './syntax/arguments.ts';
import { readCommand, type ReceivedCommand } from './wire/read-command.ts';

const REFUSAL_CODES: Record<RefusalCode, string> = {
  notFound: 'NONEXISTENT',
  invalidProperties: 'CANNOT',
  alreadyExists: 'ALREADYEXISTS',
  forbidden: 'CANNOT',
  overQuota: 'OVERQUOTA',
  mailboxHasChild: 'HASCHILDREN',
  mailboxHasEmail: 'CANNOT',
  tooManyKeywords: 'LIMIT',
  tooManyMailboxes: 'LIMIT',
};

/** Never rejects. */
export async function converse(session: Session): Promise<void> {
  try {
    session.untagged(`OK [${capabilities(session)}] Postern is ready.`);
    while (session.farewell === undefined) await serveNext(session);
    session.bye(session.farewell);
  } catch (err) {
    if (!(err instanceof Disconnected)) session.gateway.log.error({ err }, 'an IMAP session failed');
    session.channel.close();
  }
}

async function serveNext(session: Session): Promise<void> {
  const { channel, gateway } = session;
  const received = await readCommand(channel, session.login !== undefined, gateway.spoolFolder);
  session.isBusy = true;
  try {
    const { code, afterwards } = await answer(session, received);
    channel.write(`${received.tag} OK ${code ? `[${code}] ` : ''}Done.\r\n`);
    afterwards?.();
  } catch (error) {
    if (error instanceof Disconnected) throw error;
    channel.write(`${received.tag ?? '*'} ${refusalOf(session, error)}\r\n`);
  } finally {
    session.isBusy = false;
    await received.spool.discard();
  }
}

async function answer(session: Session, { tag, spool, refusal }: ReceivedCommand): Promise<Completion> {
  if (tag === undefined) throw new Bad('A command begins with a tag.');
  if (refusal) throw refusal;
  await session.checkLogin();
  if (session.farewell !== undefined) throw new No('UNAVAILABLE', 'The session has ended.');

  return spool.read(session.gateway.budget, async ({ bytes }) => {
    const args = new Arguments(bytes, tag.length).space();
    const byUid = args.take('UID ');
    const name = args.word();
    const command = COMMANDS.get(name);
    if (!command || (byUid && !command.takesUids)) throw new Bad('There is no such command.');
    checkState(session, command);
    const run = command.parse(args, session);

    const startedAt = performance.now();
    const { selection } = session;
    let holdsExpunges = !byUid && command.holdsExpunges === true;
    try {
      // Sequence numbers mean what the client has been told; UIDs may name what it has not.
      if (byUid) await session.selected.catchUp({ holdsExpunges: true });
      const completion = (await run({ tag, byUid })) ?? {};
      holdsExpunges ||= completion.holdsExpunges === true;
      return completion;
    } finally {
      // Clients take all that comes with SELECT for one picture of the mailbox, so its news waits for the next command.
      if (session.selection === selection) await tellNews(session, holdsExpunges);
      if (name !== 'IDLE') session.gateway.observe(name, (performance.now() - startedAt) / 1000);
    }
  });
}

function checkState(session: Session, { state }: Command): void {
  if (state === 'stranger' && session.login) throw new Bad('You are already logged in.');
  if ((state === 'loggedIn' || state === 'selected') && !session.login) throw new Bad('Log in first.');
  if (state === 'selected' && !session.selection) throw new Bad('Select a mailbox first.');
}

/** A failure here must not turn a command that has committed into a NO. The news goes with a later one. */
async function tellNews(session: Session, holdsExpunges: boolean): Promise<void> {
  try {
    await session.selection?.catchUp({ holdsExpunges });
  } catch (err) {
    session.gateway.log.warn({ err }, 'reading changes for an IMAP session failed');
  }
}

function refusalOf({ gateway, login }: Session, err: unknown): string {
  if (err instanceof Bad) return `BAD ${err.message}`;
  if (err instanceof No) return `NO ${err.message}`;
  if (err instanceof Refusal) return `NO [${REFUSAL_CODES[err.code]}] ${oneLine(err.message)}`;
  if (err instanceof PosternError && errorCode(err) === 'searchUnavailable') {
    return `NO [UNAVAILABLE] ${oneLine(err.message)}`;
  }
  const isTemporary = isOutage(err);
  gateway.log[isTemporary ? 'warn' : 'error']({ err, account: login?.account.id }, 'an IMAP command failed');
  return isTemporary
    ? 'NO [UNAVAILABLE] A store is unavailable. Try again later.'
    : 'NO [SERVERBUG] The command failed.';
}

function oneLine(text: string): string {
  return text.replace(/[^ -~]+/g, ' ');
}
