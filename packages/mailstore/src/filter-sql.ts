import { theRow } from '@postern/platform';
import type { AccountReader } from './account-reader.ts';
import { conjunctsOf, type EmailFilter, type KeywordTest } from './email-query.ts';
import { subsetHolding } from './email-subsets.ts';

/** Looking up one email costs about as much as passing over this many. */
const LOOKUP_COST = 5;

/**
 * Writes conditions on the table `emails`, keeping every value as a parameter. The statement is to be run unprepared:
 * its shapes are without number, and PostgreSQL hashes a long list only when it plans with the values in hand.
 */
export class FilterSql {
  readonly parameters: string[] = [];
  /** The account's id. */
  readonly account: string;
  readonly #reader: AccountReader;

  constructor(reader: AccountReader) {
    this.#reader = reader;
    this.account = this.number(reader.accountId);
  }

  number(value: number): string {
    return `${this.#text(String(value))}::bigint`;
  }

  /** For a look-up in an index. The planner would weigh each number that it could see, for longer than the query runs. */
  hiddenNumbers(values: Float64Array): string {
    return `(select ${this.#numbers(values)})::bigint[]`;
  }

  /** Runs a statement that returns one row. */
  async row<Row extends object>(statement: string): Promise<Row> {
    return theRow(await this.#reader.sql.unsafe<Row[]>(statement, this.parameters, { prepare: false }));
  }

  /** What follows `from`, to read every match as `emails`. */
  async matches(filter: EmailFilter): Promise<string> {
    return `${await this.#candidates(filter)} as emails where ${await this.condition(filter)}`;
  }

  /** A condition on the table `mailboxes`: those whose emails pass. */
  mailboxTest(filter: Extract<EmailFilter, { kind: 'inMailbox' | 'inMailboxOtherThan' }>): string {
    if (filter.kind === 'inMailbox') return `mailboxes.id = ${this.number(filter.mailboxId)}`;
    return `mailboxes.id <> all(${this.#numbers(filter.mailboxIds)})`;
  }

  async condition(filter: EmailFilter): Promise<string> {
    switch (filter.kind) {
      case 'and':
      case 'or': {
        const conditions = [filter.kind === 'and' ? 'true' : 'false'];
        for (const operand of filter.operands) conditions.push(await this.condition(operand));
        return `(${conditions.join(` ${filter.kind} `)})`;
      }
      case 'not':
        return `not (${await this.condition(filter.operand)})`;
      case 'inMailbox':
        return `${this.number(filter.mailboxId)} = any(emails.mailbox_ids)`;
      case 'inMailboxOtherThan':
        return `not (emails.mailbox_ids <@ ${this.#numbers(filter.mailboxIds)})`;
      case 'receivedBefore':
        return `emails.received_at < ${this.number(filter.time)}`;
      case 'smallerThan':
        return `emails.size < ${this.number(filter.bytes)}`;
      case 'hasAttachment':
        return 'emails.has_attachment';
      case 'keyword':
        return this.keywordTest(filter);
      case 'keys':
        return `emails.key = any(${this.#numbers(filter.keys)})`;
    }
  }

  async keywordTest({ scope, keyword }: KeywordTest): Promise<string> {
    if (scope === 'email') return `${this.#text(keyword)} = any(emails.keywords)`;

    // One email decides for its thread: by having the keyword (some), or by lacking it (all).
    const isSome = scope === 'someInThread';
    const has: EmailFilter = { kind: 'keyword', scope: 'email', keyword };
    const deciding = new FilterSql(this.#reader);
    const source = await deciding.matches(isSome ? has : { kind: 'not', operand: has });
    const { ids } = await deciding.row<{ ids: number[] | null }>(
      `select json_agg(distinct thread_id) as ids from ${source}`,
    );
    const isDecided = `emails.thread_id = any(${this.#numbers(ids ?? [])})`;
    return isSome ? isDecided : `not (${isDecided})`;
  }

  /** The account's emails, or a part that holds every match. "offset 0" fixes the way, whatever the statistics say. */
  async #candidates(filter: EmailFilter): Promise<string> {
    const isOwn = `account_id = ${this.account}`;
    if (conjunctsOf(filter).some(({ kind }) => kind === 'keys')) return `(select * from emails where ${isOwn})`;

    const mailboxId = await this.#smallMailboxOf(filter);
    if (mailboxId !== undefined) {
      return `(select email_key from memberships
                where account_id = ${this.account} and mailbox_id = ${this.number(mailboxId)}) as listed,
              lateral (select * from emails where account_id = ${this.account} and key = email_key offset 0)`;
    }
    const subset = subsetHolding(filter);
    if (subset) return `(select * from emails where account_id + 0 = ${this.account} and ${subset} offset 0)`;
    return `(select * from emails where ${inPageOrder(isOwn)})`;
  }

  async #smallMailboxOf(filter: EmailFilter): Promise<number | undefined> {
    const confinement = conjunctsOf(filter).find((each) => each.kind === 'inMailbox');
    if (!confinement) return undefined;
    const mailboxes = await this.#reader.mailboxes();
    const all = mailboxes.reduce((sum, { totalEmails }) => sum + totalEmails, 0);
    const size = mailboxes.find(({ id }) => id === confinement.mailboxId)?.totalEmails ?? 0;
    return size * LOOKUP_COST <= all ? confinement.mailboxId : undefined;
  }

  #numbers(values: number[] | Float64Array): string {
    return `$${this.parameters.push(`{${values.join(',')}}`)}::bigint[]`;
  }

  #text(value: string): string {
    return `$${this.parameters.push(value)}::text`;
  }
}

/**
 * A condition on a stretch of the primary key, worded so that only a bitmap scan can serve it, since no account's id is
 * negative. In order of key, a page would be read again for each of its rows, once changes have scattered them.
 */
export function inPageOrder(stretch: string): string {
  return `(${stretch} or account_id < 0)`;
}
