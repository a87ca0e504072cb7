/** Email/query (RFC 8621 §4.4). */
import { emailIds, indexedMailboxOf, queryEmails } from '@postern/mailstore';
import { accountMethod, parseId, readState } from '../jmap/method.ts';
import { queryStateOf } from '../jmap/standard-query-changes.ts';
import { limitOf, queryArguments, queryResponse } from '../jmap/standard-query.ts';
import { flag } from '../jmap/values.ts';
import { parseListing } from './email-listing.ts';
import { hasQuery } from './text-conditions.ts';

export const emailQuery = accountMethod({
  arguments: { ...queryArguments, collapseThreads: flag },
  needs: 'read',
  async run(call, args) {
    const { account, reader } = call;
    const anchor = args.anchor == null ? undefined : parseId(call, emailIds, args.anchor);
    const position = anchor ? args.anchorOffset : args.position;
    const window = { position, limit: limitOf(args), needsTotal: args.calculateTotal };
    const listing = await parseListing(call, args);

    // A page of one mailbox by date is one statement, which brings its own state.
    if (anchor !== undefined || indexedMailboxOf(listing) === undefined) await readState(call, 'Email');
    const page = anchor === null ? null : await queryEmails(reader, { ...listing, ...window, anchor });
    if (page?.state) call.knownStates.set(account.id, page.state);
    const before = await readState(call, 'Email');

    return queryResponse(args, page && { ...page, ids: page.emails.map((each) => emailIds.format(account.id, each)) }, {
      queryState: page?.state ? before : await queryStateOf(reader, 'Email', before),
      canCalculateChanges: !hasQuery(args.filter),
    });
  },
});
