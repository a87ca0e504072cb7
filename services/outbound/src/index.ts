export type { OutboundDeps } from './outbound.ts';
export { startOutbound } from './start-outbound.ts';
