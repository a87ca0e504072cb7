import type { AccountReader } from './account-reader.ts';
import type { EmailFilter, KeywordTest } from './email-query.ts';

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
        // Cheaper than parsing each summary, and exact: within a JSON string, the quotes would be escaped.
        return `emails.summary::text like '%"hasAttachment":true%'`;
      case 'keyword':
        return this.keywordTest(filter);
      case 'keys':
        return `emails.key = any(${this.#numbers(filter.keys)})`;
    }
  }

  async keywordTest({ scope, keyword }: KeywordTest): Promise<string> {
    if (scope === 'email') return `${this.#text(keyword)} = any(emails.keywords)`;

    // One email decides for its thread: by having the keyword (some), or by lacking it (all).
    const { sql, accountId } = this.#reader;
    const isSome = scope === 'someInThread';
    const [decided] = await sql<{ ids: number[] | null }[]>`
      select json_agg(distinct thread_id) as ids from emails
      where account_id = ${accountId} and (${keyword}::text = any(keywords)) = ${isSome}`;
    const isDecided = `emails.thread_id = any(${this.#numbers(decided?.ids ?? [])})`;
    return isSome ? isDecided : `not (${isDecided})`;
  }

  #numbers(values: number[]): string {
    return `$${this.parameters.push(`{${values.join(',')}}`)}::bigint[]`;
  }

  #text(value: string): string {
    return `$${this.parameters.push(value)}::text`;
  }
}
