/** Identity/get, /changes and /set (RFC 8621 §6). */
import {
  type AccountWriter,
  destroyIdentity,
  type Identity,
  identityIds,
  readIdentities,
  saveIdentity,
} from '@postern/mailstore';
import { maySendAs } from '@postern/outbox';
import { z } from 'zod';
import { SetError } from '../jmap/errors.ts';
import { type AccountCall, accountMethod, type Method, parseId } from '../jmap/method.ts';
import { parseRecord, patchRecord } from '../jmap/patch.ts';
import { standardChanges } from '../jmap/standard-changes.ts';
import { getArguments, type Properties, selectRecord, standardGet } from '../jmap/standard-get.ts';
import { checkSetSize, type Editor, setArguments, standardSet } from '../jmap/standard-set.ts';
import { emailAddresses, orDefault } from '../jmap/values.ts';
import { LIMITS } from '../limits.ts';
import { listIdentities } from './list-identities.ts';

const MAX_ADDRESS_LENGTH = 320;

const editable = z.strictObject({
  name: orDefault(z.string(), ''),
  replyTo: emailAddresses.nullable().default(null),
  bcc: emailAddresses.nullable().default(null),
  textSignature: orDefault(z.string(), ''),
  htmlSignature: orDefault(z.string(), ''),
});
const address = z.string().max(MAX_ADDRESS_LENGTH);
const creatable = editable.extend({ email: address });

const identityGet = accountMethod({
  arguments: getArguments,
  needs: 'read',
  async run(call, { ids, properties }) {
    const describe = selectRecord(identityProperties(call), properties);
    await listIdentities(call);
    call.knownStates.clear();
    return standardGet(call, 'Identity', ids, async () => (await readIdentities(call.reader)).map(describe));
  },
});

const identitySet = accountMethod({
  arguments: setArguments,
  needs: 'write',
  async run(call, args) {
    checkSetSize(args);
    await listIdentities(call);
    const allowed = new Set<string>();
    for (const email of new Set(args.create.flatMap(([, record]) => address.safeParse(record.email).data ?? []))) {
      if (await maySendAs(call.api.directory, call.account, email)) allowed.add(email);
    }
    return standardSet(call, 'Identity', args, (writer, attempt) => identityEditor(attempt, writer, allowed));
  },
});

export const identityMethods: Record<string, Method> = {
  'Identity/get': identityGet,
  'Identity/changes': standardChanges('Identity', (accountId, { id }) => identityIds.format(accountId, id), {
    catchUp: listIdentities,
  }),
  'Identity/set': identitySet,
};

function identityProperties({ account }: AccountCall): Properties<Identity> {
  return {
    id: ({ id }) => identityIds.format(account.id, id),
    name: ({ name }) => name,
    email: ({ email }) => email,
    replyTo: ({ replyTo }) => replyTo,
    bcc: ({ bcc }) => bcc,
    textSignature: ({ textSignature }) => textSignature,
    htmlSignature: ({ htmlSignature }) => htmlSignature,
    mayDelete: ({ providedName }) => providedName === undefined,
  };
}

async function identityEditor(call: AccountCall, writer: AccountWriter, allowed: Set<string>): Promise<Editor> {
  const describe = selectRecord(identityProperties(call));
  const identities = new Map((await readIdentities(writer)).map((identity) => [identity.id, identity]));

  function existing(id: string): Identity {
    const identity = identities.get(parseId(call, identityIds, id) ?? -1);
    if (!identity) throw new SetError('notFound', 'There is no such identity.');
    return identity;
  }

  async function save(wanted: Omit<Identity, 'id'>): Promise<Identity> {
    if (Buffer.byteLength(JSON.stringify(wanted)) > LIMITS.identityBytes) {
      throw new SetError('tooLarge', `An identity can have ${LIMITS.identityBytes} bytes.`);
    }
    const identity = await saveIdentity(writer, wanted);
    identities.set(identity.id, identity);
    return identity;
  }

  return {
    async create(record) {
      const wanted = parseRecord(creatable, record);
      if (!allowed.has(wanted.email))
        throw new SetError('forbiddenFrom', 'This account cannot send from that address.');
      if (
        identities
          .values()
          .filter(({ providedName }) => providedName === undefined)
          .toArray().length >= LIMITS.identities
      ) {
        throw new SetError('overQuota', `An account can add ${LIMITS.identities} identities.`);
      }
      const identity = await save(wanted);
      const news = Object.entries(describe(identity)).filter(([name]) => !Object.hasOwn(record, name));
      return { ...Object.fromEntries(news), id: identityIds.format(call.account.id, identity.id) };
    },
    async update(id, patch) {
      const identity = existing(id);
      await save({ ...identity, ...patchRecord(editable, describe(identity), patch) });
      return null;
    },
    async destroy(id) {
      const identity = existing(id);
      if (identity.providedName !== undefined) throw new SetError('forbidden', 'This identity goes with its address.');
      await destroyIdentity(writer, identity.id);
      identities.delete(identity.id);
    },
  };
}
