/** SearchSnippet/get (RFC 8621 §5.1). */
import { emailIds } from '@postern/mailstore';
import { accountMethod, parseId, resolveId } from '../jmap/method.ts';
import { checkGetSize } from '../jmap/standard-get.ts';
import { listingArguments } from '../jmap/standard-query.ts';
import { strings } from '../jmap/values.ts';
import { parseEmailFilter } from './email-listing.ts';

export const searchSnippetGet = accountMethod({
  arguments: { filter: listingArguments.filter, emailIds: strings },
  needs: 'read',
  async run(call, args) {
    checkGetSize(args.emailIds.length);
    const filter = await parseEmailFilter(call, args.filter);
    const ids = [...new Set(args.emailIds.map((id) => resolveId(call, id)))];
    const keys = ids.flatMap((id) => parseId(call, emailIds, id)?.key ?? []);
    const snippets = await call.api.search.snippets(call.account, keys, filter);

    const byId = new Map(snippets.map(({ email, snippet }) => [emailIds.format(call.account.id, email), snippet]));
    const notFound = ids.filter((id) => !byId.has(id));
    return {
      list: ids.filter((id) => byId.has(id)).map((emailId) => ({ emailId, ...byId.get(emailId) })),
      notFound: notFound.length > 0 ? notFound : null,
    };
  },
});
