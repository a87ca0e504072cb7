export type { ImapDeps } from './gateway.ts';
export { startImap } from './start-imap.ts';
