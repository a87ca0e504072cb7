import { OUTBOX_LIMITS } from '@postern/outbox';
import { identityMethods } from '../identity/identity-methods.ts';
import type { Capability } from '../jmap/registry.ts';
import { standardChanges } from '../jmap/standard-changes.ts';
import { submissionGet, submissionIds } from './submission-get.ts';
import { submissionQueries } from './submission-query.ts';
import { submissionSet } from './submission-set.ts';

/** RFC 8621 §6 and §7. */
export const submission: Capability = {
  uri: 'urn:ietf:params:jmap:submission',
  describe: () => ({}),
  describeAccount: () => ({
    maxDelayedSend: OUTBOX_LIMITS.delaySeconds,
    submissionExtensions: {
      FUTURERELEASE: [String(OUTBOX_LIMITS.delaySeconds)],
      SIZE: [String(OUTBOX_LIMITS.messageBytes)],
      DSN: [],
      REQUIRETLS: [],
      SMTPUTF8: [],
    },
  }),
  types: ['Identity', 'EmailSubmission'],
  methods: {
    ...identityMethods,
    ...submissionQueries,
    'EmailSubmission/get': submissionGet,
    'EmailSubmission/changes': standardChanges('EmailSubmission', (accountId, { id }) =>
      submissionIds.format(accountId, id),
    ),
    'EmailSubmission/set': submissionSet,
  },
};
