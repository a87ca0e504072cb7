/** Email/query (RFC 8621 §4.4). */
import { emailIds, queryEmails } from '@postern/mailstore';
import { accountMethod, parseId, readState } from '../jmap/method.ts';
import { queryStateOf } from '../jmap/standard-query-changes.ts';
import { type IdPage, limitOf, queryArguments, queryResponse } from '../jmap/standard-query.ts';
import { flag } from '../jmap/values.ts';
import { parseListing } from './email-listing.ts';
import { hasQuery } from './text-conditions.ts';

export const emailQuery = accountMethod({
  arguments: { ...queryArguments, collapseThreads: flag },
  needs: 'read',
  async run(call, args) {
    const before = await readState(call, 'Email');
    const listing = await parseListing(call, args);

    async function findPage(): Promise<IdPage | null> {
      const anchor = args.anchor == null ? undefined : parseId(call, emailIds, args.anchor);
      if (anchor === null) return null;
      const position = anchor ? args.anchorOffset : args.position;
      const window = { anchor, position, limit: limitOf(args), needsTotal: args.calculateTotal };
      const page = await queryEmails(call.reader, { ...listing, ...window });
      return page && { ...page, ids: page.emails.map((email) => emailIds.format(call.account.id, email)) };
    }

    const page = await findPage();
    const queryState = await queryStateOf(call.reader, 'Email', before);
    return queryResponse(args, page, { queryState, canCalculateChanges: !hasQuery(args.filter) });
  },
});
