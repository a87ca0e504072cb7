export type { InboundDeps } from './edge.ts';
export { startInbound } from './start-inbound.ts';
