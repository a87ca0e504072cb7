/** Mailbox/get (RFC 8621 §2.1). */
import { type Mailbox, mailboxIds } from '@postern/mailstore';
import type { Access } from '../access.ts';
import { accountMethod, withState } from '../jmap/method.ts';
import { getArguments, type Properties, selectRecord, standardGet } from '../jmap/standard-get.ts';

/** Our own properties, which a client gets only by asking for them. */
const EXTRAS: Properties<Mailbox> = { color: ({ color }) => color };

export const mailboxGet = accountMethod({
  arguments: getArguments,
  needs: 'read',
  run(call, { ids, properties }) {
    const describe = selectRecord(
      { ...mailboxProperties(call), ...EXTRAS },
      properties ?? Object.keys(mailboxProperties(call)),
    );
    const load = async () => (await withState(call, call.reader.mailboxes())).map(describe);
    return standardGet(call, 'Mailbox', ids, load, { bringsState: true });
  },
});

export function mailboxProperties({ account, isReadOnly }: Access): Properties<Mailbox> {
  return {
    id: ({ id }) => mailboxIds.format(account.id, id),
    name: ({ name }) => name,
    parentId: ({ parentId }) => (parentId === null ? null : mailboxIds.format(account.id, parentId)),
    role: ({ role }) => role,
    sortOrder: ({ sortOrder }) => sortOrder,
    totalEmails: ({ totalEmails }) => totalEmails,
    unreadEmails: ({ unreadEmails }) => unreadEmails,
    totalThreads: ({ totalThreads }) => totalThreads,
    unreadThreads: ({ unreadThreads }) => unreadThreads,
    myRights: ({ role }) => rightsOf(role, !isReadOnly),
    isSubscribed: ({ isSubscribed }) => isSubscribed,
  };
}

function rightsOf(role: string | null, mayWrite: boolean): Record<string, boolean> {
  return {
    mayReadItems: true,
    mayAddItems: mayWrite,
    mayRemoveItems: mayWrite,
    maySetSeen: mayWrite,
    maySetKeywords: mayWrite,
    mayCreateChild: mayWrite,
    mayRename: mayWrite,
    mayDelete: mayWrite && role !== 'inbox',
    maySubmit: mayWrite,
  };
}
