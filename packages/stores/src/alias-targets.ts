import type { Account, Directory } from '@postern/directory';
import { wireAddress } from '@postern/outbox';
import { domainOf } from '@postern/platform';

/** The targets of an alias as an operator gives them: our users, and addresses at other servers. */
export function aliasTargets(directory: Directory, users: string[]): Promise<(Account | string)[]> {
  const addresses = users.flatMap((list) => list.split(',')).filter(Boolean);
  return Promise.all(
    addresses.map(async (given) => {
      const address = wireAddress(given.trim());
      const isOutside = address !== null && !(await directory.domains.has(domainOf(address)));
      return isOutside ? address : directory.accounts.get(given);
    }),
  );
}
