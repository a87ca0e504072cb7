/**
 * An account has an identity for its own address and for each alias, which the server provides and takes away as the
 * directory changes. Clients may add more, for any address whose mail reaches the account.
 */
import type { Account } from '@postern/directory';
import { destroyIdentity, type Identity, type IdentityToSave, readIdentities, saveIdentity } from '@postern/mailstore';
import { maySendAs } from '@postern/outbox';
import type { Api } from '../api.ts';

const BLANK = { replyTo: null, bcc: null, textSignature: '', htmlSignature: '' };

/** The account's identities, oldest first, once they have been brought up to date with the directory. */
export async function listIdentities({ api, account }: { api: Api; account: Account }): Promise<Identity[]> {
  const [stored, addresses] = await Promise.all([
    readIdentities(api.mailstore.reader(account)),
    api.directory.aliases.addressesOf(account),
  ]);
  const lostIds = new Set<number>();
  for (const { id, email, providedName } of stored) {
    const isKept =
      providedName === undefined ? await maySendAs(api.directory, account, email) : addresses.includes(email);
    if (!isKept) lostIds.add(id);
  }
  if (lostIds.size === 0 && toProvide(account, addresses, stored).length === 0) return stored;

  return api.mailstore.write(account, async (writer) => {
    const current = await readIdentities(writer);
    for (const { id } of current) if (lostIds.has(id)) await destroyIdentity(writer, id);
    for (const identity of toProvide(account, addresses, current)) await saveIdentity(writer, identity);
    return readIdentities(writer);
  });
}

/** Those that are missing, and those that follow a name that the operator has since changed. */
function toProvide({ name, address }: Account, addresses: string[], identities: Identity[]) {
  const provided = new Map(identities.flatMap((each) => (each.providedName === undefined ? [] : [[each.email, each]])));
  const [first] = provided.values();
  return addresses.flatMap((email): IdentityToSave[] => {
    const identity = provided.get(email);
    // A user who has been given a new address keeps their signature.
    if (!identity && first && email === address) return [{ ...first, id: undefined, email }];
    const isRenamed = identity && identity.name === identity.providedName && identity.name !== name;
    return !identity || isRenamed ? [{ ...BLANK, ...identity, email, name, providedName: name }] : [];
  });
}
