import type { Account } from '@postern/directory';
import { canonicalAddress, parseQuota } from '@postern/platform';
import { addUsers, changeUser, removeUser } from '@postern/stores';
import { z } from 'zod';
import { Problem } from '../../http/problem.ts';
import { chosenPassword } from '../../webmail/chosen-password.ts';
import { type RestCall, route } from '../route.ts';
import { pageSize } from '../values.ts';

const params = { address: z.string() };
const errors = { 404: 'There is no such user.', 409: 'Admins cannot remove themselves or their own rights.' };

const details = z.object({
  name: z.string().trim().max(200).optional(),
  quota: z
    .string()
    .transform(
      (text, context) =>
        parseQuota(text) ?? (context.addIssue('Use a size above 0 with its unit, such as 15GB.'), z.NEVER),
    )
    .optional(),
  isAdmin: z.boolean().optional(),
});

const user = z.object({
  address: z.string(),
  name: z.string(),
  isAdmin: z.boolean(),
  isSuspended: z.boolean(),
  hasTotp: z.boolean(),
  usedBytes: z.int().nullable().describe("Null while the account's shard is down"),
  quotaBytes: z.int(),
});

export const listUsers = route({
  method: 'GET',
  path: '/v1/admin/users',
  summary: 'List users, by address',
  needs: 'admin',
  query: {
    q: z.string().toLowerCase().default('').describe('Part of an address or a name'),
    limit: pageSize(100, 1000),
  },
  response: z.object({ users: z.array(user), total: z.int() }),
  async run(call, { query: { q, limit } }) {
    const all = await call.api.directory.accounts.list();
    const matches = all.filter(({ address, name }) => `${address} ${name}`.toLowerCase().includes(q));
    const users: z.output<typeof user>[] = [];
    for (const account of matches.slice(0, limit)) users.push(await describe(call, account));
    return { users, total: matches.length };
  },
});

export const addUser = route({
  method: 'POST',
  path: '/v1/admin/users',
  summary: 'Add a user',
  needs: 'admin',
  body: details.extend({ address: z.string(), password: chosenPassword }),
  errors: { 404: 'The domain is not ours.', 409: 'The address is taken.' },
  async run({ api }, { body: { quota, ...rest } }) {
    await addUsers(api, [{ ...rest, quotaBytes: quota }]);
  },
});

export const editUser = route({
  method: 'PATCH',
  path: '/v1/admin/users/{address}',
  summary: 'Change a user',
  needs: 'admin',
  params,
  body: details.extend({
    address: z.string().optional().describe('Renames the user; the old address becomes an alias'),
    password: chosenPassword.optional(),
    isSuspended: z.boolean().optional().describe('Ends all connections and refuses logins; mail still arrives'),
    hasTotp: z.literal(false).optional().describe('Turns two-step sign-in off, for a user who has lost the device'),
  }),
  errors: { ...errors, 409: `The address is taken. ${errors[409]}` },
  async run(call, { params: { address }, body: { address: newAddress, quota, hasTotp, isSuspended, ...rest } }) {
    const { accounts, secondFactors } = call.api.directory;
    const account = await accounts.get(address);
    if (rest.isAdmin === false || isSuspended) refuseSelf(call, account);
    if (newAddress !== undefined && canonicalAddress(newAddress.trim()) !== account.address)
      await accounts.rename(account, newAddress);
    await changeUser(call.api, account, { ...rest, quotaBytes: quota });
    if (isSuspended !== undefined) await accounts.setSuspended(account, isSuspended);
    if (hasTotp === false) await secondFactors.disable(account);
  },
});

export const deleteUser = route({
  method: 'DELETE',
  path: '/v1/admin/users/{address}',
  summary: 'Delete a user and all their mail',
  needs: 'admin',
  params,
  errors,
  async run(call, { params: { address } }) {
    const account = await call.api.directory.accounts.get(address);
    refuseSelf(call, account);
    await removeUser(call.api, account);
  },
});

function refuseSelf({ account }: RestCall, target: Account): void {
  if (account.id === target.id) throw new Problem(409, errors[409]);
}

async function describe({ api }: RestCall, account: Account): Promise<z.output<typeof user>> {
  const { address, name, isAdmin, isSuspended, quotaBytes } = account;
  const [hasTotp, usedBytes] = await Promise.all([
    api.directory.secondFactors.isEnabled(account),
    api.mailstore.usedBytesIfKnown(account),
  ]);
  return { address, name, isAdmin, isSuspended, hasTotp, usedBytes, quotaBytes };
}
