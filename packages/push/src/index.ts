export { type Claim, DuePushes } from './due-pushes.ts';
export { pushSchema } from './schema.ts';
export { addSubscription, changeSubscription, readSubscriptions, removeSubscription } from './subscriptions.ts';
export type { Subscription } from './subscriptions.ts';
export { type Endpoint, isClientKey, WebPush } from './web-push.ts';
