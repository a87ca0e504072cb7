/** The automatic reply that a user sets without writing a script (RFC 8621 §8). */
import type { AccountWriter } from '@postern/mailstore';
import { json } from '@postern/platform';
import type { AccountRows } from './scripts.ts';

export interface VacationResponse {
  isEnabled: boolean;
  /** RFC 3339. */
  fromDate: string | null;
  toDate: string | null;
  subject: string | null;
  textBody: string | null;
  htmlBody: string | null;
}

export const VACATION_TYPE = 'VacationResponse';

const UNSET = { isEnabled: false, fromDate: null, toDate: null, subject: null, textBody: null, htmlBody: null };

export async function readVacationResponse({ sql, accountId }: AccountRows): Promise<VacationResponse> {
  const [row] = await sql<{ response: VacationResponse }[]>`
    select response from vacation_responses where account_id = ${accountId}`;
  return row?.response ?? UNSET;
}

export async function saveVacationResponse(writer: AccountWriter, response: VacationResponse): Promise<void> {
  await writer.sql`
    insert into vacation_responses values (${writer.accountId}, ${json(writer.sql, response)})
    on conflict (account_id) do update set response = excluded.response`;
  writer.record(VACATION_TYPE, 0, 'updated');
}

export function isAway({ isEnabled, fromDate, toDate }: VacationResponse, at: number): boolean {
  return isEnabled && (!fromDate || at >= Date.parse(fromDate)) && (!toDate || at < Date.parse(toDate));
}
