/** Email/queryChanges (RFC 8621 §4.5). */
import {
  type EmailListing,
  emailIds,
  type EmailRef,
  type AccountReader,
  isImmutable,
  queryEmailChanges,
  queryEmails,
} from '@postern/mailstore';
import { MethodError } from '../jmap/errors.ts';
import { accountMethod, parseId } from '../jmap/method.ts';
import {
  entriesSince,
  freshState,
  queryChangesArguments,
  queryChangesResponse,
  queryStateOf,
} from '../jmap/standard-query-changes.ts';
import { flag } from '../jmap/values.ts';
import { parseListing } from './email-listing.ts';
import { hasQuery } from './text-conditions.ts';

export const emailQueryChanges = accountMethod({
  arguments: { ...queryChangesArguments, collapseThreads: flag },
  needs: 'read',
  async run(call, args) {
    // What such a query means moves with the clock and with the names of mailboxes.
    if (hasQuery(args.filter))
      throw new MethodError('cannotCalculateChanges', 'A filter with "query" must be run afresh.');
    const before = await freshState(call, 'Email');
    const listing = await parseListing(call, args);
    const lastKept = args.upToId != null && isImmutable(listing) ? parseId(call, emailIds, args.upToId) : null;
    const idOf = (email: EmailRef) => emailIds.format(call.account.id, email);

    return call.api.mailstore.snapshot(call.account, async (reader) => {
      const { entries, mayHaveCreated } = await entriesSince(reader, 'Email', args.sinceQueryState);
      const options = { needsTotal: args.calculateTotal, mayHaveCreated };
      const { removed, added, total } = await queryEmailChanges(reader, listing, entries, options);
      const end = lastKept && added.length > 0 ? await indexOf(reader, listing, lastKept) : Infinity;
      return queryChangesResponse(args, await queryStateOf(reader, 'Email', before), {
        removed: removed.map(idOf),
        added: added.filter(({ index }) => index <= end).map(({ email, index }) => ({ id: idOf(email), index })),
        total,
      });
    });
  },
});

async function indexOf(reader: AccountReader, listing: EmailListing, anchor: EmailRef): Promise<number> {
  const page = await queryEmails(reader, { ...listing, anchor, position: 0, limit: 0, needsTotal: false });
  return page?.position ?? Infinity;
}
