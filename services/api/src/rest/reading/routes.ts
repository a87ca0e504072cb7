import { fetchImage } from './fetch-image.ts';
import { unsubscribe } from './unsubscribe.ts';

/** What the server asks of other servers on a reader's behalf. */
export const READING_ROUTES = [fetchImage, unsubscribe];
