/** PushSubscription/get and /set (RFC 8620 §7.2). They name no account, and see only what the same login made. */
import { randomBytes } from 'node:crypto';
import { type AccountWriter, formatId } from '@postern/mailstore';
import { DAY_MS, errorCode, storableText } from '@postern/platform';
import {
  addSubscription,
  changeSubscription,
  isClientKey,
  readSubscriptions,
  removeSubscription,
  type Subscription,
} from '@postern/push';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { z } from 'zod';
import { invalidProperties, MethodError, SetError } from '../jmap/errors.ts';
import { type AccountCall, type Call, type Method, openAccount, parseArguments, parseId } from '../jmap/method.ts';
import { parseRecord, patchRecord } from '../jmap/patch.ts';
import { getArguments, type Properties, selectRecord, standardGet } from '../jmap/standard-get.ts';
import { checkSetSize, type Editor, setArguments, standardSet } from '../jmap/standard-set.ts';
import { formatUtcDate, type JsonObject, orDefault, utcDate } from '../jmap/values.ts';
import { subscriptionIds } from './push-once.ts';

const MAX_LIFETIME_MS = 30 * DAY_MS;
const MAX_PER_USER = 50;
/** RFC 8620 §8.6: each creation sends a request to a URL that nobody has vouched for. */
const creations = new RateLimiterMemory({ points: 100, duration: 3600 });

const name = z
  .string()
  .max(255)
  .refine((text) => storableText(text) === text, 'Expected text');
const bytes = (isValid: (decoded: Buffer) => boolean, expected: string) =>
  z
    .string()
    .transform((text) => Buffer.from(text, 'base64url'))
    .refine(isValid, `Expected ${expected} in URL-safe base64`)
    .transform((decoded) => decoded.toString('base64url'));

const changeable = z.strictObject({
  verificationCode: z.string().nullish(),
  expires: utcDate.nullish(),
  types: orDefault<string[] | null>(z.array(name).max(100), null),
});
const creatable = changeable.extend({
  verificationCode: z.null().optional(),
  deviceClientId: name,
  url: z.url({ protocol: /^https$/, error: 'Expected a URL that starts with https://' }).max(4096),
  keys: z
    .object({ p256dh: bytes(isClientKey, 'a P-256 key'), auth: bytes(({ length }) => length === 16, '16 bytes') })
    .nullish(),
});

export const subscriptionMethods: Record<string, Method> = {
  async 'PushSubscription/get'(given, args) {
    const { ids, properties } = parseArguments(z.object(getArguments), args);
    if (properties?.includes('url') || properties?.includes('keys')) {
      throw new MethodError('forbidden', 'The url and keys of a subscription are never returned.');
    }
    const call = await openOwnAccount(given);
    const describe = selectRecord(propertiesIn(call), properties);
    const response = await standardGet(call, 'PushSubscription', ids, async () => {
      const subscriptions = await readSubscriptions(call.reader);
      return subscriptions.filter(({ credential }) => credential === call.user.credential).map(describe);
    });
    return { ...response, state: undefined };
  },

  async 'PushSubscription/set'(given, givenArgs) {
    const args = parseArguments(z.object(setArguments).omit({ ifInState: true }), givenArgs);
    checkSetSize(args);
    const call = await openOwnAccount(given);
    const refusals = new Map(
      await Promise.all(args.create.map(async ([id, each]) => [id, await vet(call, each)] as const)),
    );
    const response = await standardSet(call, 'PushSubscription', args, async (writer, attempt) =>
      subscriptionEditor(attempt, writer, await readSubscriptions(writer), refusals),
    );
    call.api.subscriptionChanges.dispatchEvent(new Event('change'));
    return { ...response, oldState: undefined, newState: undefined };
  },
};

function openOwnAccount(call: Call): Promise<AccountCall> {
  return openAccount(call, formatId('A', call.user.account.id), 'write');
}

function propertiesIn({ account }: AccountCall): Properties<Subscription> {
  return {
    id: ({ id }) => subscriptionIds.format(account.id, id),
    deviceClientId: ({ deviceClientId }) => deviceClientId,
    verificationCode: ({ isVerified, verificationCode }) => (isVerified ? verificationCode : null),
    expires: ({ expiresAt }) => formatUtcDate(expiresAt),
    types: ({ types }) => types,
  };
}

/** The checks on a new subscription that are not to be made under the account's lock. */
async function vet({ api, account }: AccountCall, record: JsonObject): Promise<SetError | undefined> {
  const { data } = creatable.safeParse(record);
  if (!data) return undefined;
  const { consumedPoints } = await creations.penalty(account.id);
  if (consumedPoints > creations.points) {
    return new SetError('rateLimit', `A user can make ${creations.points} subscriptions in an hour.`);
  }
  const failure = await api.targets.addressesOf(new URL(data.url).hostname).catch(errorCode);
  return failure === 'privateTarget' ? invalidProperties(['url'], 'The URL is not on the public Internet.') : undefined;
}

function subscriptionEditor(
  call: AccountCall,
  writer: AccountWriter,
  stored: Subscription[],
  refusals: Map<string, SetError | undefined>,
): Editor {
  const { credential } = call.user;
  const subscriptions = new Map(stored.map((each) => [each.id, each]));
  const describe = selectRecord(propertiesIn(call));

  function existing(id: string): Subscription {
    const subscription = subscriptions.get(parseId(call, subscriptionIds, id) ?? -1);
    if (subscription?.credential !== credential) throw new SetError('notFound', 'There is no such subscription.');
    return subscription;
  }

  return {
    async create(record, creationId) {
      const { deviceClientId, url, keys = null, expires, types } = parseRecord(creatable, record);
      const refusal = refusals.get(creationId);
      if (refusal) throw refusal;
      if (subscriptions.size >= MAX_PER_USER) {
        throw new SetError('overQuota', `A user can have ${MAX_PER_USER} subscriptions.`);
      }
      const expiresAt = expiryFor(expires);
      const verificationCode = randomBytes(18).toString('base64url');
      const sealedEndpoint = call.api.webPush.seal({ url, keys });
      const details = { credential, deviceClientId, verificationCode, expiresAt, types, sealedEndpoint };
      const added = await addSubscription(writer, details);
      subscriptions.set(added.id, added);
      const id = subscriptionIds.format(call.account.id, added.id);
      return { ...describe(added), id, ...(keys === null && { keys }) };
    },

    async update(id, patch) {
      const before = existing(id);
      const { verificationCode, expires, types } = patchRecord(changeable, describe(before), patch);
      if (verificationCode != null && verificationCode !== before.verificationCode) {
        throw invalidProperties(['verificationCode'], 'That is not the code that was sent.');
      }
      const isVerified = before.isVerified || verificationCode != null;
      const after = { ...before, isVerified, expiresAt: expiryFor(expires), types };
      await changeSubscription(writer, after);
      subscriptions.set(after.id, after);
      return after.expiresAt === expires ? null : { expires: formatUtcDate(after.expiresAt) };
    },

    async destroy(id) {
      const doomed = existing(id);
      await removeSubscription(writer, doomed.id);
      subscriptions.delete(doomed.id);
    },
  };
}

/** In whole seconds, as it is shown. */
function expiryFor(wanted: number | null | undefined): number {
  const expiresAt = Math.min(wanted ?? Infinity, Date.now() + MAX_LIFETIME_MS);
  if (expiresAt <= Date.now()) throw invalidProperties(['expires'], 'That time has passed.');
  return Math.ceil(expiresAt / 1000) * 1000;
}
