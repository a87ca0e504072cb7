/** A user's push subscriptions (RFC 8620 §7.2), as the user sees and changes them. */
import type { AccountWriter } from '@postern/mailstore';
import { json, type Sql } from '@postern/platform';

export interface Subscription {
  id: number;
  credential: string;
  deviceClientId: string;
  verificationCode: string;
  isVerified: boolean;
  expiresAt: number;
  /** Null for all. */
  types: string[] | null;
  sealedEndpoint: Buffer;
}

/** Those that have not expired, whichever login made them. */
export async function readSubscriptions({ sql, accountId }: { sql: Sql; accountId: number }): Promise<Subscription[]> {
  return sql<Subscription[]>`
    select id, credential, device_client_id, verification_code, is_verified, expires_at, types, sealed_endpoint
    from push_subscriptions where account_id = ${accountId} and expires_at > ${Date.now()} order by id`;
}

export async function addSubscription(
  writer: AccountWriter,
  given: Omit<Subscription, 'id' | 'isVerified'>,
): Promise<Subscription> {
  const { sql, accountId } = writer;
  const id = writer.nextId();
  await sql`
    insert into push_subscriptions
      (account_id, id, expires_at, credential, device_client_id, verification_code, types, sealed_endpoint)
    values (${accountId}, ${id}, ${given.expiresAt}, ${given.credential}, ${given.deviceClientId},
      ${given.verificationCode}, ${json(sql, given.types)}, ${given.sealedEndpoint})`;
  return { ...given, id, isVerified: false };
}

export async function changeSubscription(
  { sql, accountId }: AccountWriter,
  { id, isVerified, expiresAt, types }: Subscription,
): Promise<void> {
  await sql`
    update push_subscriptions
    set is_verified = ${isVerified}, expires_at = ${expiresAt}, types = ${json(sql, types)}, is_stale = true
    where account_id = ${accountId} and id = ${id}`;
}

export async function removeSubscription({ sql, accountId }: { sql: Sql; accountId: number }, id: number) {
  await sql`delete from push_subscriptions where account_id = ${accountId} and id = ${id}`;
}
