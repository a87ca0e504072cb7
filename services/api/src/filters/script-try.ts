/** SieveScript/validate (RFC 9661 §2.6), and SieveScript/try, which shows what a script would have done to past mail. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Email, emailIds, mailboxIds, queryEmails } from '@postern/mailstore';
import type { Part } from '@postern/mime';
import { type Action, mailboxFinder, type Outcome, type Script } from '@postern/sieve';
import { withoutVerdicts } from '@postern/spam';
import { z } from 'zod';
import { parseEach } from '../blobs/parse-each.ts';
import { SetError } from '../jmap/errors.ts';
import { type AccountCall, accountMethod, parseId } from '../jmap/method.ts';
import { id, orDefault } from '../jmap/values.ts';
import { checkScript } from './script-content.ts';

const MAX_TRIED = 1000;
/** After this long, the answer covers the mail that has been tried so far. */
const PATIENCE_MS = 10_000;
const EMAILS_AT_ONCE = 16;
const OWN_MAIL_ROLES = new Set<string | null>(['sent', 'drafts']);

const source = { blobId: id.optional(), content: z.string().optional() };

export const scriptValidate = accountMethod({
  arguments: source,
  needs: 'read',
  async run(call, args) {
    const checked = await checkScript(call, args);
    return { error: checked instanceof SetError ? checked.toJSON() : null };
  },
});

export const scriptTry = accountMethod({
  arguments: { ...source, inMailbox: id.nullish(), limit: orDefault(z.int().min(1).max(MAX_TRIED), 200) },
  needs: 'read',
  async run(call, args) {
    const checked = await checkScript(call, args);
    if (checked instanceof SetError) return { error: checked.toJSON(), tried: 0, results: [] };
    const mailboxId = args.inMailbox == null ? undefined : (parseId(call, mailboxIds, args.inMailbox) ?? -1);
    const outcomes = await tryOnNewest(call, checked.script, mailboxId, args.limit);

    const results = outcomes
      .filter(([, outcome]) => !isPlainKeep(outcome))
      .map(([email, { actions, error }]) => ({
        emailId: emailIds.format(call.account.id, email),
        actions: actions.map(describeAction),
        ...(error !== undefined && { error }),
      }));
    return { error: null, tried: outcomes.length, results };
  },
});

async function tryOnNewest(call: AccountCall, script: Script, mailboxId: number | undefined, limit: number) {
  const { reader, account } = call;
  const mailboxes = await reader.mailboxes();
  const findMailbox = mailboxFinder(account.id, new Map(mailboxes.map((mailbox) => [mailbox.id, mailbox])));
  const ownMail = mailboxes.filter(({ role }) => OWN_MAIL_ROLES.has(role)).map((mailbox) => mailbox.id);
  const page = await queryEmails(reader, {
    filter:
      mailboxId === undefined ? { kind: 'inMailboxOtherThan', mailboxIds: ownMail } : { kind: 'inMailbox', mailboxId },
    sort: [{ by: 'receivedAt', isAscending: false }],
    collapseThreads: false,
    position: 0,
    limit,
    needsTotal: false,
  });

  const keys = page?.emails.map(({ key }) => key) ?? [];
  const outcomes: [Email, Outcome][] = [];
  const deadline = Date.now() + PATIENCE_MS;
  while (keys.length > 0 && Date.now() < deadline) {
    const emails = await reader.emails(keys.splice(0, EMAILS_AT_ONCE));
    await parseEach(reader, emails, (email, stored) => {
      const message = asDelivered(stored, email);
      outcomes.push([email, script({ message, envelope: envelopeOf(message, account.address), findMailbox })]);
    });
    await nextTurn();
  }
  return outcomes.sort(([a], [b]) => b.receivedAt - a.receivedAt || b.key - a.key);
}

/** As a script saw it, with no verdict but ours. */
function asDelivered(message: Part, { prefix }: Email): Part {
  const { ours = [], theirs = [] } = Object.groupBy(message.headers, ({ start }) =>
    start < Buffer.byteLength(prefix) ? 'ours' : 'theirs',
  );
  return { ...message, headers: [...ours, ...withoutVerdicts(theirs)] };
}

/** As our trace headers recorded it. */
function envelopeOf({ headers }: Part, ownAddress: string) {
  const first = (name: string) => headers.find(({ key }) => key === name)?.value.trim();
  return { from: first('return-path')?.replace(/^<|>$/g, '') ?? '', to: first('delivered-to') ?? ownAddress };
}

function isPlainKeep({ actions, error }: Outcome): boolean {
  return error === undefined && actions.every((action) => action.type === 'keep' && action.keywords.length === 0);
}

function describeAction(action: Action): object {
  const { type } = action;
  if (type === 'fileinto') return { type, mailbox: action.mailbox, keywords: action.keywords };
  return type === 'vacation' ? { type } : action;
}
