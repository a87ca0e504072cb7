export { roleOf } from './folder-roles.ts';
export * from './model.ts';
export { openArchive, readMessages } from './open-archive.ts';
export { writeMaildir } from './write-maildir.ts';
export { writeMbox } from './write-mbox.ts';
