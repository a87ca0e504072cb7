/** JMAP (RFC 8620) for the account that is open. URLs are relative, since the cookie belongs to this origin. */
import { readAnswer, request, ServerError, UNREACHABLE, withQuery } from './http.ts';
import { SHARED_ID } from './shared-account.ts';
import type { Account, SetResult } from './types.ts';

export type Call = [name: string, args: object];
type Answer = [name: string, result: Record<string, unknown>, tag: string];

interface Session {
  capabilities: Record<string, unknown>;
  accounts: Record<string, Omit<Account, 'id'>>;
  primaryAccounts: Record<string, string>;
}

/** The most records that one call reads or writes. */
export const PER_CALL = 1000;

let accountId = '';
let using: string[] = [];

export async function connectJmap(): Promise<{ account: Account | undefined; accounts: Account[] }> {
  const { capabilities, accounts, primaryAccounts } = await request<Session>('GET', '/jmap/session');
  accountId = SHARED_ID ?? primaryAccounts['urn:ietf:params:jmap:mail'] ?? '';
  using = Object.keys(capabilities);
  const all = Object.entries(accounts).map(([id, account]) => ({ ...account, id }));
  return { account: all.find(({ id }) => id === accountId), accounts: all };
}

/** One request. Rejects if any call fails. */
export async function jmap<Results extends unknown[]>(calls: Call[], signal?: AbortSignal): Promise<Results> {
  const methodCalls = calls.map(([name, args], index) => [name, { accountId, ...args }, String(index)]);
  const body = { using, methodCalls };
  const { methodResponses } = await request<{ methodResponses: Answer[] }>('POST', '/jmap/api', body, { signal });
  const failure = methodResponses.find(([name]) => name === 'error');
  if (failure) throw refusal(failure[1]);
  return methodResponses.map(([, result]) => result) as Results;
}

export async function call<Result>(name: string, args: object = {}, signal?: AbortSignal): Promise<Result> {
  const [result] = await jmap<[Result]>([[name, args]], signal);
  return result;
}

export async function getAll<Item>(type: string, args: object = {}): Promise<Item[]> {
  return (await call<{ list: Item[] }>(`${type}/get`, args)).list;
}

/** A /set that rejects if any record is refused. */
export async function set(type: string, args: object): Promise<SetResult> {
  const result = await call<SetResult>(`${type}/set`, args);
  const [failure] = Object.values({ ...result.notCreated, ...result.notUpdated, ...result.notDestroyed });
  if (failure) throw refusal(failure);
  return result;
}

/** A back-reference (RFC 8620 §3.7) to an earlier call of the same request. */
export function resultOf(index: number, name: string, path: string): object {
  return { resultOf: String(index), name, path };
}

export function downloadUrl(blobId: string, name: string, type: string): string {
  const file = encodeURIComponent(name.toWellFormed().replace(/^\.+$/, 'file'));
  return withQuery(`/jmap/download/${accountId}/${blobId}/${file}`, { type });
}

/** Resolves with the blob's id. Unlike fetch, XMLHttpRequest reports the progress of an upload. */
export async function upload(file: File, onProgress: (share: number) => void, signal: AbortSignal): Promise<string> {
  const xhr = new XMLHttpRequest();
  await new Promise((resolve) => {
    xhr.open('POST', `/jmap/upload/${accountId}`);
    xhr.setRequestHeader('content-type', file.type || 'application/octet-stream');
    xhr.upload.addEventListener('progress', ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 1));
    xhr.addEventListener('loadend', resolve);
    signal.addEventListener('abort', () => xhr.abort());
    xhr.send(file);
  });
  if (xhr.status === 0) throw new ServerError(0, UNREACHABLE);
  return readAnswer<{ blobId: string }>(xhr.status, xhr.responseText).blobId;
}

function refusal(error: Record<string, unknown>): ServerError {
  const { description, type } = error;
  const message = typeof description === 'string' ? description : `The server refused: ${String(type)}.`;
  return new ServerError(400, message, error);
}
