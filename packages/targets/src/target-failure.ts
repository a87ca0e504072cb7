import { PosternError } from '@postern/platform';

type FailureCode =
  | 'badUrl'
  | 'privateTarget'
  | 'noAddress'
  | 'dnsFailure'
  | 'unreachable'
  | 'timeout'
  | 'tooLarge'
  | 'tooManyRedirects';

/** A target was refused or did not answer. Its codes are never taken for the outage of a store. */
export class TargetFailure extends PosternError {
  declare readonly code: FailureCode;
  /** Whether the same attempt may succeed later. */
  readonly isTransient: boolean;

  constructor(code: FailureCode, message: string, options?: ErrorOptions) {
    super(code, message, options);
    this.isTransient = code === 'dnsFailure' || code === 'unreachable' || code === 'timeout';
  }
}
