import { TargetFailure } from '@postern/targets';
import { Problem } from '../../http/problem.ts';

/** For `catch`. The other server's failure is not ours, and so is no 5xx. */
export function failedDependency(error: unknown): never {
  throw error instanceof TargetFailure ? new Problem(424, error.message) : error;
}
