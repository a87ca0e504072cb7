export { startDelivery } from './start-delivery.ts';
