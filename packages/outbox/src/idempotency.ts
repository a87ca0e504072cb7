/** Answers that were given under a client's Idempotency-Key. One is saved in the transaction that queues its message. */
import { json, PosternError, type Sql } from '@postern/platform';

interface InAccount {
  sql: Sql;
  accountId: number;
}

export interface Keyed {
  key: string;
  /** A hash of what was asked. */
  request: string;
}

export async function findAnswer<Answer>(
  { sql, accountId }: InAccount,
  { key, request }: Keyed,
): Promise<Answer | undefined> {
  const [row] = await sql<{ request: string; response: Answer }[]>`
    select request, response from idempotency_keys where account_id = ${accountId} and key = ${key}`;
  if (!row || row.request === request) return row?.response;
  throw new PosternError('idempotencyKeyInUse', 'This Idempotency-Key was used for another message. Nothing was sent.');
}

export async function saveAnswer(
  { sql, accountId }: InAccount,
  { key, request }: Keyed,
  answer: object,
): Promise<void> {
  await sql`
    insert into idempotency_keys (account_id, at, key, request, response)
    values (${accountId}, ${Date.now()}, ${key}, ${request}, ${json(sql, answer)})`;
}
