/** All that Node sees of the webmail. The rest of `src` runs in the browser, and Vite builds it into this folder. */
import { join } from 'node:path';

export const WEBMAIL_FOLDER = join(import.meta.dirname, '../dist');
