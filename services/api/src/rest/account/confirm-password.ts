import { z } from 'zod';
import { admit } from '../../http/authenticate.ts';
import { Problem } from '../../http/problem.ts';
import type { RestCall } from '../route.ts';

export const password = z.string().describe("The account's present password; a token will not do");
export const errors = { 403: 'The password is not right.' };

/** So that a stolen token, or a browser left open, cannot be made into lasting control of the account. */
export async function confirmPassword({ api, account, request }: RestCall, given: string): Promise<void> {
  const login = await api.directory.logins.withOwnPassword(account.address, given, request.ip);
  admit(login, () => new Problem(403, errors[403]));
}
