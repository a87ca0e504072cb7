/** Email/set (RFC 8621 §4.6). */
import { type AccountWriter, emailIds, type EmailState, type EmailUpdate, mailboxIdsOf } from '@postern/mailstore';
import { z } from 'zod';
import { MethodError, SetError } from '../jmap/errors.ts';
import { type AccountCall, accountMethod, parseId, resolveId } from '../jmap/method.ts';
import { patchRecord } from '../jmap/patch.ts';
import { splitPointer } from '../jmap/pointer.ts';
import { selectRecord } from '../jmap/standard-get.ts';
import {
  checkSetSize,
  type Editor,
  type SetArguments,
  setArguments,
  type SetResponse,
  setWithin,
  standardSet,
} from '../jmap/standard-set.ts';
import { type JsonObject, orDefault, stringSet } from '../jmap/values.ts';
import { LIMITS } from '../limits.ts';
import { emailLoader } from './email-get.ts';
import { metadataProperties, SUMMARY_PROPERTIES } from './email-properties.ts';
import { bodyArguments, messageReaders } from './message-properties.ts';
import { emailCreator, mailboxOf, prepareNewEmails } from './new-emails.ts';

const settable = z.strictObject({ keywords: orDefault(stringSet, []), mailboxIds: stringSet });
const SETTABLE_POINTER = /^(keywords|mailboxIds)(\/|$)/;
const DEFAULT_BODY = z.object(bodyArguments).parse({});

export const emailSet = accountMethod({
  arguments: setArguments,
  needs: 'write',
  async run(call, args) {
    checkSetSize(args);
    const contents = await loadPatchedContent(call, args);
    const drafts = await prepareNewEmails(call, args.create, async (record) => {
      const { planDraft } = await import('./plan-draft.ts');
      return planDraft(call, record);
    });
    const named = [...args.update.map(([id]) => id), ...args.destroy];
    return standardSet(call, 'Email', args, async (writer, attempt) => {
      await writer.loadEmails(named.flatMap((id) => parseId(call, emailIds, id)?.key ?? []));
      return { ...emailCreator(attempt, writer, drafts), ...emailEditor(attempt, writer, contents) };
    });
  },
});

/** The Email/set that a submission implies, in its transaction. The emails must be loaded. */
export function editEmailsWithin(
  call: AccountCall,
  writer: AccountWriter,
  update: SetArguments['update'],
  destroy: string[],
): Promise<SetResponse> {
  return setWithin(call, writer, 'Email', { create: [], update, destroy }, () => emailEditor(call, writer, new Map()));
}

function emailEditor(call: AccountCall, writer: AccountWriter, contents: Map<unknown, JsonObject>): Editor {
  const describe = selectRecord(metadataProperties(call.account.id));
  const knownUpdates = new Map<string, EmailUpdate>();

  function existing(id: string): EmailState {
    const ref = parseId(call, emailIds, id);
    const email = ref && writer.email(ref);
    if (!email) throw new SetError('notFound', 'There is no such email.');
    return email;
  }

  function respell(path: string[]): string[] {
    const [property, member] = path;
    if (member === undefined) return path;
    if (property === 'keywords') return path.with(1, member.toLowerCase());
    return property === 'mailboxIds' ? path.with(1, resolveId(call, member)) : path;
  }

  function applyPatch(id: string, email: EmailState, patch: JsonObject): EmailUpdate {
    const metadata = describe({ ...email, mailboxIds: mailboxIdsOf(email) });
    const wanted = patchRecord(settable, { ...contents.get(id), ...metadata }, patch, respell);
    return { keywords: wanted.keywords, mailboxIds: wanted.mailboxIds.map((each) => mailboxOf(call, each)) };
  }

  /** Thousands of emails may get one patch. If it names only keywords and mailboxes, those alone decide its outcome. */
  function updateOf(id: string, email: EmailState, patch: JsonObject): EmailUpdate {
    if (!Object.keys(patch).every((pointer) => SETTABLE_POINTER.test(pointer))) return applyPatch(id, email, patch);
    const situation = JSON.stringify([patch, email.keywords, mailboxIdsOf(email)]);
    const update = knownUpdates.get(situation) ?? applyPatch(id, email, patch);
    knownUpdates.set(situation, update);
    return update;
  }

  return {
    update(id, patch) {
      const email = existing(id);
      writer.updateEmail(email, updateOf(id, email, patch));
      return null;
    },
    destroy: (id) => writer.destroyEmail(existing(id)),
  };
}

/**
 * A client may send a whole Email back as its patch, if what cannot change is as it was. This fetches those properties,
 * by email id, to compare with. Since they never change, that needs no lock.
 */
async function loadPatchedContent(call: AccountCall, { update }: SetArguments): Promise<Map<unknown, JsonObject>> {
  const pointers = new Set(update.flatMap(([, patch]) => Object.keys(patch)));
  const mentioned = new Set(pointers.values().map((pointer) => splitPointer(pointer)[0] ?? ''));
  const readerOf = messageReaders(DEFAULT_BODY);
  const isContent = (name: string) => {
    try {
      return Object.hasOwn(SUMMARY_PROPERTIES, name) || readerOf(name) !== undefined;
    } catch (error) {
      if (error instanceof MethodError) return false;
      throw error;
    }
  };
  const names = mentioned.values().filter(isContent).take(LIMITS.properties).toArray();
  if (names.length === 0) return new Map();

  const refs = update.flatMap(([id]) => parseId(call, emailIds, id) ?? []);
  const records = await emailLoader(call, names, DEFAULT_BODY)(refs);
  return new Map(records.map((record) => [record.id, record]));
}
