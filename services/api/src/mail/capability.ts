import { COUNT_NAMES, emailIds, LIMITS, mailboxIds, threadIds } from '@postern/mailstore';
import type { Capability } from '../jmap/registry.ts';
import { standardChanges } from '../jmap/standard-changes.ts';
import { LIMITS as API_LIMITS } from '../limits.ts';
import { emailCopy } from './email-copy.ts';
import { emailGet } from './email-get.ts';
import { emailImport } from './email-import.ts';
import { EMAIL_ORDERS } from './email-listing.ts';
import { emailParse } from './email-parse.ts';
import { emailQuery } from './email-query.ts';
import { emailQueryChanges } from './email-query-changes.ts';
import { emailSet } from './email-set.ts';
import { mailboxGet } from './mailbox-get.ts';
import { mailboxQueries } from './mailbox-query.ts';
import { mailboxSet } from './mailbox-set.ts';
import { searchSnippetGet } from './search-snippet-get.ts';
import { threadGet } from './thread-get.ts';

/** RFC 8621. */
export const mail: Capability = {
  uri: 'urn:ietf:params:jmap:mail',
  describe: () => ({}),
  describeAccount: ({ isReadOnly }) => ({
    maxMailboxesPerEmail: LIMITS.mailboxesPerEmail,
    maxMailboxDepth: LIMITS.mailboxDepth,
    maxSizeMailboxName: LIMITS.mailboxNameBytes,
    maxSizeAttachmentsPerEmail: API_LIMITS.attachmentBytes,
    emailQuerySortOptions: Object.keys(EMAIL_ORDERS),
    mayCreateTopLevelMailbox: !isReadOnly,
  }),
  types: ['Mailbox', 'Thread', 'Email', 'EmailDelivery'],
  methods: {
    'Mailbox/get': mailboxGet,
    'Mailbox/changes': standardChanges('Mailbox', (accountId, { id }) => mailboxIds.format(accountId, id), {
      extras: ({ isOnlyCounts, updated }) => ({
        updatedProperties: isOnlyCounts && updated.length > 0 ? COUNT_NAMES : null,
      }),
    }),
    ...mailboxQueries,
    'Mailbox/set': mailboxSet,
    'Thread/get': threadGet,
    'Thread/changes': standardChanges('Thread', (accountId, { id }) => threadIds.format(accountId, id)),
    'Email/get': emailGet,
    'Email/changes': standardChanges('Email', (accountId, { id, threadId }) =>
      emailIds.format(accountId, { key: id, threadId }),
    ),
    'Email/query': emailQuery,
    'Email/queryChanges': emailQueryChanges,
    'Email/set': emailSet,
    'SearchSnippet/get': searchSnippetGet,
    'Email/copy': emailCopy,
    'Email/import': emailImport,
    'Email/parse': emailParse,
  },
};
