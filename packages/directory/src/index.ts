export type { Account } from './account.ts';
export type { AccountDetails, NewAccount } from './accounts.ts';
export type { Alias } from './aliases.ts';
export { type Directory, openDirectory } from './directory.ts';
export type { Identified, Login } from './logins.ts';
export { randomPassword } from './passwords.ts';
export type { Resolution } from './resolve-recipient.ts';
export { directorySchema } from './schema.ts';
export type { Token } from './tokens.ts';
