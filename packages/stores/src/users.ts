/** A user is an entry in the directory and an account in the mailstore. These keep the two in step. */
import { type Account, type AccountDetails, type NewAccount, randomPassword } from '@postern/directory';
import { FIRST_DOMAIN } from './installation.ts';
import type { Stores } from './open-stores.ts';
import { checkShard, shardsForNewAccounts } from './shard-list.ts';

type UserStores = Pick<Stores, 'directory' | 'mailstore'>;

/** All or none. */
export async function addUsers({ directory, mailstore }: UserStores, wanted: NewAccount[]): Promise<Account[]> {
  for (const { shard = 0 } of wanted) checkShard(mailstore, shard);
  const shards = wanted.some(({ shard }) => shard === undefined) ? await shardsForNewAccounts(mailstore) : [];
  return directory.accounts.add(wanted, shards, (accounts) => mailstore.createAccounts(accounts));
}

export async function changeUser(
  { directory, mailstore }: UserStores,
  account: Account,
  details: AccountDetails,
): Promise<void> {
  await directory.accounts.update(account, details);
  if (details.quotaBytes !== undefined)
    await mailstore.write(account, (writer) => writer.record('Quota', 0, 'updated'));
}

/** The mail goes first, so that a removal that is cut short can be run again. */
export async function removeUser({ directory, mailstore }: UserStores, account: Account): Promise<void> {
  await mailstore.destroyAccount(account);
  await directory.accounts.remove(account);
}

/** On the very first start of a server without users, makes an admin and returns its login. */
export async function makeFirstUser(stores: Stores): Promise<{ address: string; password: string } | undefined> {
  const { count } = await stores.database`
    update installation set has_started = true
    where not has_started and not exists (select from accounts) and exists (select from domains where name = ${FIRST_DOMAIN})`;
  await stores.database`update installation set has_started = true where not has_started`;
  if (count === 0) return undefined;
  const login = { address: `you@${FIRST_DOMAIN}`, password: randomPassword() };
  await addUsers(stores, [{ ...login, isAdmin: true }]);
  return login;
}
