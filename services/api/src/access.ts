/** The one place that decides which accounts a user may touch. Every method and route gets its account from here. */
import type { Account, Identified } from '@postern/directory';
import { formatId } from '@postern/mailstore';
import type { Api } from './api.ts';

export interface Access {
  /** The id that clients see. */
  accountId: string;
  account: Account;
  isPersonal: boolean;
  isReadOnly: boolean;
}

/** The user's own account comes first. */
export async function listAccess(_api: Api, { account }: Identified): Promise<Access[]> {
  return [{ accountId: formatId('A', account.id), account, isPersonal: true, isReadOnly: false }];
}

/** An account that is closed to the user is not told apart from one that does not exist. */
export async function findAccess(api: Api, user: Identified, accountId: string): Promise<Access | undefined> {
  return (await listAccess(api, user)).find((access) => access.accountId === accountId);
}
