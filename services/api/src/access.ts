/** The one place that decides which accounts a user may touch. Every method and route gets its account from here. */
import type { Account, Identified } from '@postern/directory';
import { formatId } from '@postern/mailstore';
import type { Api } from './api.ts';

export interface Access {
  /** The id that clients see. */
  accountId: string;
  account: Account;
  /** Whose access this is: the id of the user's own account. */
  userId: number;
  isPersonal: boolean;
  isReadOnly: boolean;
}

/** The user's own account comes first. */
export async function listAccess({ directory }: Api, { account: own }: Identified): Promise<Access[]> {
  const shared = await directory.shares.sharedWith(own);
  return [{ account: own, isReadOnly: false }, ...shared].map(({ account, isReadOnly }) => ({
    accountId: formatId('A', account.id),
    account,
    userId: own.id,
    isPersonal: account.id === own.id,
    isReadOnly,
  }));
}

/** An account that is closed to the user is not told apart from one that does not exist. */
export async function findAccess(api: Api, user: Identified, accountId: string): Promise<Access | undefined> {
  return (await listAccess(api, user)).find((access) => access.accountId === accountId);
}
