/** Thread/get (RFC 8621 §3.1). */
import { emailIds, type Thread, threadIds } from '@postern/mailstore';
import { accountMethod } from '../jmap/method.ts';
import { getArguments, type Properties, selectRecord, standardGet } from '../jmap/standard-get.ts';
import { listAllEmails } from './email-listing.ts';

export const threadGet = accountMethod({
  arguments: getArguments,
  needs: 'read',
  run(call, args) {
    const { account, reader } = call;
    const describe = selectRecord(threadProperties(account.id), args.properties);
    return standardGet(call, 'Thread', args.ids, async (ids) => {
      const wanted = ids
        ? ids.flatMap((id) => threadIds.parse(account.id, id) ?? [])
        : (await listAllEmails(reader, { collapseThreads: true })).map(({ threadId }) => threadId);
      return (await reader.threads(wanted)).map(describe);
    });
  },
});

function threadProperties(accountId: number): Properties<Thread> {
  return {
    id: ({ id }) => threadIds.format(accountId, id),
    emailIds: (thread) => emailIds.formatAll(accountId, thread),
  };
}
