export { exportMail } from './export-mail.ts';
export { type ImportOptions, importMail, type ImportTally } from './import-mail.ts';
export { openImap } from './open-imap.ts';
