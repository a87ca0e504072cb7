export { startSubmission } from './start-submission.ts';
