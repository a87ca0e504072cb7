import { errorCode, PosternError } from '@postern/platform';
import { Problem } from '../http/problem.ts';

/** The failures of packages that are the caller's doing, by their code. The first match counts. */
const STATUSES: [code: RegExp, status: number][] = [
  [/^(notFound|noSuch\w+)$/, 404],
  [/^(forbidden\w*)$/, 403],
  [/^(\w+(Exists|Taken|InUse)|mailboxHas\w+)$/, 409],
  [/^(overQuota|tooLarge)$/, 413],
  [/^(invalid|bad|tooMany|weak)\w+$/, 400],
];

/** The `Problem` for such a failure, with its `code`; any other error as it is. */
export function problemOfRefusal(error: unknown): unknown {
  if (errorCode(error) === 'FST_ERR_CTP_INVALID_MEDIA_TYPE') {
    return new Problem(415, 'Send JSON, with the header Content-Type: application/json.');
  }
  if (!(error instanceof PosternError) || error.code === 'noSuchAccount') return error;
  const [, status] = STATUSES.find(([pattern]) => pattern.test(error.code)) ?? [];
  return status ? new Problem(status, error.message, { members: { code: error.code } }) : error;
}
