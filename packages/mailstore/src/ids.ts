/**
 * The ids that clients see, the same in every protocol: a letter for the type, then the account and the object's
 * numbers in base 36. An id from one account therefore names nothing in another.
 */
import type { AccountState, EmailRef, Thread } from './model.ts';

/** One or two, each in its only spelling. */
const NUMBERS = /^(?:-(?:0|[1-9a-z][\da-z]{0,10})){1,2}$/;

export function formatId(letter: string, accountId: number, ...numbers: number[]): string {
  let id = letter + accountId.toString(36);
  for (const number of numbers) id += `-${number.toString(36)}`;
  return id;
}

/** The object's numbers, or null if `formatId` did not make this id for this type and account. */
function parseId(letter: string, accountId: number, id: string): number[] | null {
  const opening = formatId(letter, accountId);
  const rest = id.slice(opening.length);
  if (!id.startsWith(opening) || !NUMBERS.test(rest)) return null;
  const numbers = rest
    .slice(1)
    .split('-')
    .map((digits) => Number.parseInt(digits, 36));
  return numbers.every(Number.isSafeInteger) ? numbers : null;
}

/** Writes and reads the ids of a type whose objects have one number. */
export function idsOf(letter: string) {
  return {
    format: (accountId: number, id: number): string => formatId(letter, accountId, id),
    parse(accountId: number, id: string): number | null {
      const numbers = parseId(letter, accountId, id);
      return numbers?.length === 1 ? (numbers[0] ?? null) : null;
    },
  };
}

export const mailboxIds = idsOf('F');
export const threadIds = idsOf('T');

export const emailIds = {
  format: (accountId: number, { key, threadId }: EmailRef): string => openingOf(accountId, threadId) + key.toString(36),
  /** For a thread, which can have hundreds. */
  formatAll(accountId: number, { id, emailKeys }: Thread): string[] {
    const opening = openingOf(accountId, id);
    return emailKeys.map((key) => opening + key.toString(36));
  },
  parse(accountId: number, id: string): EmailRef | null {
    const [threadId, key] = parseId('M', accountId, id) ?? [];
    return threadId === undefined || key === undefined ? null : { key, threadId };
  },
};

function openingOf(accountId: number, threadId: number): string {
  return `M${accountId.toString(36)}-${threadId.toString(36)}-`;
}

/** A place in an account's history: after entry `historyId`, and after `offset` of the next entry's changes. */
export interface Cursor {
  historyId: number;
  offset: number;
}

export function formatState(epoch: string, historyId: number, offset = 0): string {
  return offset === 0 ? `${epoch}-${historyId}` : `${epoch}-${historyId}-${offset}`;
}

/** The current state string of a type. */
export function stateOf(account: AccountState, type: string): string {
  return formatState(account.epoch, account.states[type] ?? 0);
}

/** Null if the string is not ours, is from before a restore, or is older than the history that is kept. */
export function parseState(account: AccountState, state: string): Cursor | null {
  const [, epoch, digits, offset = '0'] = /^(\w+)-(\d{1,15})(?:-(\d{1,6}))?$/.exec(state) ?? [];
  const historyId = Number(digits);
  const isKnown = epoch === account.epoch && historyId >= account.historyFloor && historyId <= account.historyId;
  return isKnown ? { historyId, offset: Number(offset) } : null;
}
