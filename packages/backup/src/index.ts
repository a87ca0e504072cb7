export { backUp } from './back-up.ts';
export { copyDatabase } from './copy-database.ts';
export { openBackup, restore } from './restore.ts';
