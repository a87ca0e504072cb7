/** Every command that has no block. */
import { asAddresses } from '@postern/mime';
import { parseAddress } from '@postern/platform';
import type { Arguments } from './arguments.ts';
import { compileFlagChange, keywordsOf } from './flags.ts';
import type { Action, Command, Run } from './run.ts';
import { compileSet } from './variables.ts';

/** RFC 5230 §4.1. */
export const VACATION_DAYS = { least: 1, usual: 7, most: 365 };

export const COMMANDS = new Map<string, (args: Arguments) => Command>(
  Object.entries({
    stop: () => (run: Run) => void (run.hasStopped = true),
    discard: () => disposing(() => ({ type: 'discard' })),
    keep: compileKeep,
    fileinto: compileFileInto,
    redirect: compileRedirect,
    reject: compileReject,
    vacation: compileVacation,
    set: compileSet,
    setflag: (args: Arguments) => compileFlagChange(args, 'set'),
    addflag: (args: Arguments) => compileFlagChange(args, 'add'),
    removeflag: (args: Arguments) => compileFlagChange(args, 'remove'),
  }),
);

function compileKeep(args: Arguments): Command {
  const flags = args.tagged('flags', args.strings, 'imap4flags');
  return disposing((run) => ({ type: 'keep', keywords: keywordsOf(run, flags) }));
}

function compileFileInto(args: Arguments): Command {
  args.need('fileinto');
  const isCopy = args.tag('copy', 'copy');
  const creates = args.tag('create', 'mailbox');
  const id = args.tagged('mailboxid', args.string, 'mailboxid');
  const flags = args.tagged('flags', args.strings, 'imap4flags');
  const path = args.string();
  return disposing((run) => {
    const mailbox = path(run);
    const mailboxId = run.input.findMailbox(mailbox, id?.(run));
    if (mailboxId === undefined && !creates) throw args.fault(`There is no mailbox ${JSON.stringify(mailbox)}.`);
    return { type: 'fileinto', mailbox, mailboxId, keywords: keywordsOf(run, flags) };
  }, isCopy);
}

function compileRedirect(args: Arguments): Command {
  const isCopy = args.tag('copy', 'copy');
  const source = args.constant();
  if (!source.includes('${')) addressIn(args, source);
  const text = args.text(source);
  return disposing((run) => ({ type: 'redirect', address: addressIn(args, text(run)) }), isCopy);
}

function compileReject(args: Arguments): Command {
  args.need('reject');
  const reason = args.string();
  return disposing((run) => ({ type: 'reject', reason: reason(run) }));
}

function compileVacation(args: Arguments): Command {
  args.need('vacation');
  const days = args.tagged('days', args.number) ?? VACATION_DAYS.usual;
  const isMime = args.tag('mime');
  const addresses = args.tagged('addresses', args.strings) ?? [];
  const handle = args.tagged('handle', args.string);
  // As written, since replies that differ only by their variables are the same reply (RFC 5230 §4.2).
  const written = {
    subject: args.tagged('subject', args.constant),
    from: args.tagged('from', args.constant),
    reason: args.constant(),
  };
  const subject = written.subject === undefined ? undefined : args.text(written.subject);
  const from = written.from === undefined ? undefined : args.text(written.from);
  const reason = args.text(written.reason);

  return (run) =>
    run.act({
      type: 'vacation',
      reason: reason(run),
      isMime,
      days: Math.min(Math.max(days, VACATION_DAYS.least), VACATION_DAYS.most),
      subject: subject?.(run),
      from: from?.(run),
      addresses: addresses.map((address) => address(run)),
      handle: handle?.(run) ?? JSON.stringify([written, isMime]),
    });
}

/** An action that takes the place of the implicit keep (RFC 5228 §2.10.2), unless it makes a copy (RFC 3894). */
function disposing(actionOf: (run: Run) => Action, isCopy = false): Command {
  return (run) => {
    run.act(actionOf(run));
    if (!isCopy) run.keepsImplicitly = false;
  };
}

function addressIn(args: Arguments, text: string): string {
  const [first, second] = asAddresses(text);
  if (first && !second && parseAddress(first.email) && !/[\s<>]/.test(first.email)) return first.email;
  throw args.fault(`${JSON.stringify(text.slice(0, 100))} is not a mail address.`);
}
