export { isPublicAddress } from './is-public-address.ts';
export type { TargetRequest, TargetResponse } from './request.ts';
export { TargetFailure } from './target-failure.ts';
export { Targets } from './targets.ts';
