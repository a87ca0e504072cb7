export { authenticateSender } from './authenticate-sender.ts';
export type { Authentication, Origin, Verdict } from './authenticate-sender.ts';
export { createVerifier } from './create-verifier.ts';
export type { Verifier } from './create-verifier.ts';
export { removeForgedResults } from './remove-forged-results.ts';
export { signMessage } from './sign-message.ts';
export { splitMessage } from './split-message.ts';
export type { Field, SplitMessage } from './split-message.ts';
export { exceededSignatureLimit } from './verify-signatures.ts';
