/** EmailSubmission/query and /queryChanges (RFC 8621 §7.3 and §7.4). */
import { threadIds } from '@postern/mailstore';
import type { Submission } from '@postern/outbox';
import { z } from 'zod';
import { type AccountCall, resolveId } from '../jmap/method.ts';
import { type Comparator, condition, type FilterGrammar, parseFilter, parseSort } from '../jmap/standard-query.ts';
import { shortListMethods } from '../jmap/standard-query-changes.ts';
import { strings, utcDate } from '../jmap/values.ts';
import { emailIdOf, loadSubmissions, submissionIds } from './submission-get.ts';

type Test = (submission: Submission) => boolean;

const by = (keyOf: (submission: Submission) => number) => (given: Comparator) => (a: Submission, b: Submission) =>
  given.isAscending ? keyOf(a) - keyOf(b) : keyOf(b) - keyOf(a);

const ORDERS = {
  emailId: by(({ emailKey }) => emailKey),
  threadId: by(({ threadId }) => threadId),
  // The RFC spells the sort "sentAt" and the property "sendAt".
  sentAt: by(({ sendAt }) => sendAt),
  sendAt: by(({ sendAt }) => sendAt),
};

export const submissionQueries = shortListMethods({
  type: 'EmailSubmission',
  arguments: {},
  formatId: submissionIds.format,
  async list(call, { filter, sort }) {
    const matches = parseFilter(grammarOf(call), filter);
    const orders = parseSort(ORDERS, sort);
    const kept = (await loadSubmissions(call, null)).filter(matches);
    return orders.reduceRight((list, order) => list.sort(order), kept).map(({ id }) => id);
  },
});

function grammarOf(call: AccountCall): FilterGrammar<Test> {
  const accountId = call.account.id;
  const oneOf = (idOf: (submission: Submission) => string) =>
    condition(strings, (given): Test => {
      const ids = new Set(given.map((id) => resolveId(call, id)));
      return (submission) => ids.has(idOf(submission));
    });
  const inWholeSeconds = ({ sendAt }: Submission) => sendAt - (sendAt % 1000);
  return {
    all: (tests) => (submission) => tests.every((matches) => matches(submission)),
    any: (tests) => (submission) => tests.some((matches) => matches(submission)),
    not: (matches) => (submission) => !matches(submission),
    conditions: {
      identityIds: oneOf(({ identityId }) => identityId),
      emailIds: oneOf((submission) => emailIdOf(accountId, submission)),
      threadIds: oneOf(({ threadId }) => threadIds.format(accountId, threadId)),
      undoStatus: condition(z.string(), (status) => (submission: Submission) => submission.undoStatus === status),
      before: condition(utcDate, (time) => (submission: Submission) => inWholeSeconds(submission) < time),
      after: condition(utcDate, (time) => (submission: Submission) => inWholeSeconds(submission) >= time),
    },
  };
}
