/** Blob/lookup (RFC 9404 §4.3). A blob id names one message, so at most one email refers to it. */
import { type Email, emailIds, mailboxIds, threadIds } from '@postern/mailstore';
import { MethodError } from '../jmap/errors.ts';
import { type AccountCall, accountMethod, resolveId } from '../jmap/method.ts';
import { checkGetSize } from '../jmap/standard-get.ts';
import { ownValue, strings } from '../jmap/values.ts';
import { mail } from '../mail/capability.ts';
import { messageBlobIds, splitBlobId } from './blob-ids.ts';
import { openBlob } from './open-blob.ts';

export const HOLDER_TYPES: Record<string, (accountId: number, email: Email) => string[]> = {
  Mailbox: (accountId, email) => email.mailboxIds.map((id) => mailboxIds.format(accountId, id)),
  Thread: (accountId, { threadId }) => [threadIds.format(accountId, threadId)],
  Email: (accountId, email) => [emailIds.format(accountId, email)],
};

export const blobLookup = accountMethod({
  arguments: { typeNames: strings, ids: strings },
  needs: 'read',
  async run(call, { typeNames, ids }) {
    checkGetSize(ids.length);
    const types = [...new Set(typeNames)].map((name) => {
      const idsOf = call.using.includes(mail.uri) && ownValue(HOLDER_TYPES, name);
      if (!idsOf) throw new MethodError('unknownDataType', 'The type is unknown, or its capability is not in "using".');
      return { name, idsOf };
    });

    // A blob that does not exist is answered like one that nothing refers to.
    const list = [];
    for (const id of new Set(ids.map((given) => resolveId(call, given)))) {
      const email = await holderOf(call, id);
      const matches = types.map(({ name, idsOf }) => [name, email ? idsOf(call.account.id, email) : []] as const);
      list.push({ id, matchedIds: Object.fromEntries(matches) });
    }
    return { list, notFound: [] };
  },
});

async function holderOf(call: AccountCall, blobId: string): Promise<Email | undefined> {
  const { wholeId, partIds } = splitBlobId(blobId);
  const key = messageBlobIds.parse(call.account.id, wholeId);
  if (key === null || (partIds.length > 0 && !(await openBlob(call.api, call, blobId)))) return undefined;
  return (await call.reader.emails([key]))[0];
}
