import { DAY_MS, type Database, describeError, type Schema, storableText, theRow } from '@postern/platform';

const KEPT_MS = 365 * DAY_MS;
const MAX_ACTION_LENGTH = 4000;
const URL_PASSWORD = /(\b[a-z][a-z0-9]*:\/\/[^\s/:]*:)\S*@/gi;

export const auditSchema: Schema = {
  name: 'audit',
  steps: [
    `
    create table audit_log (
      id      bigint generated always as identity primary key,
      at      timestamptz not null default now(),
      actor   text not null,
      action  text not null,
      outcome text  -- null while it runs, and for good if it was cut short
    );
    `,
  ],
};

export interface AuditEntry {
  id: number;
  at: Date;
  actor: string;
  action: string;
  outcome: string | null;
}

/** What administrators did. An action is entered before it starts, so none can happen without an entry. */
export class Audit {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Does `work`, and enters it with its outcome. */
  async record<T>(actor: string, action: string, work: () => Promise<T>): Promise<T> {
    const sql = this.#database;
    const { id } = theRow(
      await sql<{ id: number }[]>`
        insert into audit_log (actor, action) values (${printable(actor)}, ${printable(action)}) returning id`,
    );
    // The work's own result matters more than a failure to note it, after which the entry stays unfinished.
    const note = (outcome: string) =>
      sql`update audit_log set outcome = ${printable(outcome)} where id = ${id}`.catch(() => {});
    try {
      const result = await work();
      await note('done');
      return result;
    } catch (error) {
      await note(`failed: ${describeError(error)}`);
      throw error;
    }
  }

  /** Newest first. `containing` is looked for in the actor and the action. */
  async list({ limit, containing = '' }: { limit: number; containing?: string | undefined }): Promise<AuditEntry[]> {
    return this.#database<AuditEntry[]>`
      select * from audit_log where strpos(lower(actor || ' ' || action), lower(${storableText(containing)})) > 0
      order by id desc limit ${limit}`;
  }

  async expire(now: number): Promise<void> {
    await this.#database`delete from audit_log where at < ${new Date(now - KEPT_MS)}`;
  }
}

function printable(text: string): string {
  return storableText(
    text
      .slice(0, 2 * MAX_ACTION_LENGTH)
      .replace(URL_PASSWORD, '$1***@')
      .slice(0, MAX_ACTION_LENGTH),
  );
}
