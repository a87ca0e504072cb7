/** SpamVerdict/get: why each email was, or was not, taken for spam when it arrived. The ids are those of emails. */
import { emailIds } from '@postern/mailstore';
import { explain, readVerdict, type Verdict } from '@postern/spam';
import { accountMethod, parseId } from '../jmap/method.ts';
import { getArguments, type Properties, selectRecord, standardGet } from '../jmap/standard-get.ts';
import { strings } from '../jmap/values.ts';

const PROPERTIES: Properties<Verdict & { id: string }> = {
  id: ({ id }) => id,
  isJunk: ({ isJunk }) => isJunk,
  score: ({ score }) => score,
  sender: ({ sender }) => sender,
  reasons: ({ reasons }) => reasons.toSorted((a, b) => b.score - a.score).map(explain),
};

export const verdictGet = accountMethod({
  arguments: { ...getArguments, ids: strings },
  needs: 'read',
  run(call, args) {
    const describe = selectRecord(PROPERTIES, args.properties);
    return standardGet(call, 'Email', args.ids, async (ids) => {
      const emails = await call.reader.emails((ids ?? []).flatMap((id) => parseId(call, emailIds, id)?.key ?? []));
      return emails.map((email) => describe({ ...readVerdict(email), id: emailIds.format(call.account.id, email) }));
    });
  },
});
