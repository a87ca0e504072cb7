/**
 * A draft is a line of emails in the Drafts mailbox, each replacing the one before. Its id is the key of the first, so
 * an email that any protocol puts there is a draft at version 1, and only later versions need a row.
 */
import type { Fragment, Schema, Sql } from '@postern/platform';
import type { AccountWriter } from './account-writer.ts';
import { idsOf } from './ids.ts';

export const draftIds = idsOf('D');

export const draftsSchema: Schema = {
  name: 'drafts',
  steps: [
    `
    create table drafts (
      account_id bigint not null,
      id         bigint not null,
      email_key  bigint not null,
      version    int not null,
      primary key (account_id, id),
      unique (account_id, email_key)
    );
    `,
  ],
};

export interface Draft {
  id: number;
  emailKey: number;
  version: number;
}

type Rows = { sql: Sql; accountId: number };

/** Undefined once its email has been destroyed or has left the Drafts mailbox. */
export async function findDraft(rows: Rows, id: number): Promise<Draft | undefined> {
  const { sql, accountId } = rows;
  const key = sql`coalesce((select email_key from drafts where account_id = ${accountId} and id = ${id}), ${id})`;
  const [draft] = await selectDrafts(rows, sql`emails.key = ${key}`);
  return draft?.id === id ? draft : undefined;
}

/** The drafts that these emails are the current versions of, in no particular order. */
export function draftsOf(rows: Rows, emailKeys: number[]): Promise<Draft[]> {
  return selectDrafts(rows, rows.sql`emails.key = any(${emailKeys}::bigint[])`);
}

/** Makes an email that has just been added the draft's next version, and destroys the one before. */
export async function advanceDraft(writer: AccountWriter, draft: Draft, emailKey: number): Promise<Draft> {
  const { sql, accountId } = writer;
  for (const replaced of await writer.loadEmails([draft.emailKey])) writer.destroyEmail(replaced);
  // Rows whose emails have gone are cleared here, so that destroying an email need not know of them.
  await sql`
    delete from drafts where account_id = ${accountId}
      and (id = ${draft.id} or not exists (select from emails where account_id = ${accountId} and key = email_key))`;
  const next = { id: draft.id, emailKey, version: draft.version + 1 };
  await sql`
    insert into drafts (account_id, id, email_key, version) values (${accountId}, ${next.id}, ${emailKey}, ${next.version})`;
  return next;
}

async function selectDrafts({ sql, accountId }: Rows, condition: Fragment): Promise<Draft[]> {
  return sql<Draft[]>`
    select coalesce(drafts.id, emails.key) as id, emails.key as email_key, coalesce(drafts.version, 1) as version
    from emails left join drafts on drafts.account_id = emails.account_id and drafts.email_key = emails.key
    where emails.account_id = ${accountId} and ${condition}
      and (select id from mailboxes where account_id = ${accountId} and role = 'drafts') = any(emails.mailbox_ids)`;
}
