/** Mailbox/set (RFC 8621 §2.5). */
import { type AccountWriter, type Mailbox, mailboxIds, Refusal } from '@postern/mailstore';
import { z } from 'zod';
import { invalidProperties, SetError } from '../jmap/errors.ts';
import { type AccountCall, accountMethod, parseId } from '../jmap/method.ts';
import { parseRecord, patchRecord } from '../jmap/patch.ts';
import { selectRecord } from '../jmap/standard-get.ts';
import { type Editor, setArguments, standardSet } from '../jmap/standard-set.ts';
import { flag, id, orDefault, unsignedInt } from '../jmap/values.ts';
import { mailboxProperties } from './mailbox-get.ts';

const settable = z.strictObject({
  name: z.string(),
  parentId: id.nullable().default(null),
  role: z.string().nullable().default(null),
  sortOrder: orDefault(unsignedInt.max(2 ** 31 - 1), 0),
  isSubscribed: orDefault(z.boolean(), true),
  color: z.string().nullable().default(null),
});

export const mailboxSet = accountMethod({
  arguments: { ...setArguments, onDestroyRemoveEmails: flag },
  needs: 'write',
  run: (call, args) =>
    standardSet(call, 'Mailbox', args, (writer, attempt) => mailboxEditor(attempt, writer, args.onDestroyRemoveEmails)),
});

function mailboxEditor(call: AccountCall, writer: AccountWriter, removeEmails: boolean): Editor {
  const describe = selectRecord(mailboxProperties(call));
  const idOf = (mailbox: Mailbox) => mailboxIds.format(call.account.id, mailbox.id);
  const find = (given: string) => writer.mailboxes.get(parseId(call, mailboxIds, given) ?? -1);

  function existing(given: string): Mailbox {
    const mailbox = find(given);
    if (!mailbox) throw new SetError('notFound', 'There is no such mailbox.');
    return mailbox;
  }

  function save(given: z.output<typeof settable>, mailbox?: Mailbox): Mailbox {
    const parentId = given.parentId === null ? null : find(given.parentId)?.id;
    if (parentId === undefined) throw invalidProperties(['parentId'], 'The parent does not exist.');
    const details = { ...given, parentId };
    try {
      return mailbox ? writer.updateMailbox(mailbox.id, details) : writer.createMailbox(details);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== 'alreadyExists') throw error;
      const name = given.name.normalize('NFC');
      const namesake = writer.mailboxes.values().find((other) => other.parentId === parentId && other.name === name);
      const rival = namesake ?? writer.withRole('inbox');
      throw new SetError('alreadyExists', error.message, { existingId: rival && idOf(rival) });
    }
  }

  function depthOf(mailbox: Mailbox | undefined): number {
    return mailbox ? 1 + depthOf(writer.mailboxes.get(mailbox.parentId ?? -1)) : 0;
  }

  return {
    create(record) {
      const mailbox = save(parseRecord(settable, record));
      const news = Object.entries(describe(mailbox)).filter(([name, value]) => record[name] !== value);
      return { ...Object.fromEntries(news), id: idOf(mailbox) };
    },
    update(given, patch) {
      const mailbox = existing(given);
      const wanted = patchRecord(settable, { ...describe(mailbox), color: mailbox.color }, patch);
      const { name } = save(wanted, mailbox);
      return name === wanted.name ? null : { name };
    },
    destroy: (given) => writer.destroyMailbox(existing(given).id, { removeEmails }),
    destroyRank: (given) => -depthOf(find(given)),
  };
}
