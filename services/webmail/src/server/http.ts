/** Requests to our own server, which knows the user by a cookie. A failure is an error whose message can be shown. */
import { SHARED_ID } from './shared-account.ts';

export class ServerError extends Error {
  /** 0 if there was no answer. */
  readonly status: number;
  /** The problem details (RFC 9457), or a JMAP error. */
  readonly details: Record<string, unknown>;

  constructor(status: number, message: string, details: Record<string, unknown> = {}) {
    super(message);
    this.status = status;
    this.details = details;
  }
}

export const UNREACHABLE = 'The server cannot be reached. Check your connection.';

/** Emits `signedOut` when the server no longer knows the cookie. */
export const serverEvents = new EventTarget();

/** How often the cookie has been replaced, and the request that may be replacing it now. */
const renewals = { count: 0, latest: Promise.resolve() };

export async function request<Answer = unknown>(
  method: string,
  path: string,
  body?: object,
  options: RequestInit = {},
): Promise<Answer> {
  const countBefore = renewals.count;
  let reply = await exchange(method, path, body, options);
  if (reply.status === 401) {
    await renewals.latest;
    if (renewals.count !== countBefore) reply = await exchange(method, path, body, options);
  }
  return readAnswer<Answer>(reply.status, reply.text);
}

/** For a request that ends every session and brings a new cookie. Others that are refused meanwhile are sent again. */
export async function requestRenewing<Answer = unknown>(method: string, path: string, body: object): Promise<Answer> {
  const replying = exchange(method, path, body);
  renewals.latest = Promise.allSettled([replying]).then(() => {
    renewals.count++;
  });
  const { status, text } = await replying;
  return readAnswer<Answer>(status, text);
}

async function exchange(method: string, path: string, body?: object, options: RequestInit = {}) {
  const content = body && { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
  try {
    const response = await fetch(inOpenAccount(path), { method, ...content, ...options });
    return { status: response.status, text: await response.text() };
  } catch {
    throw new ServerError(0, UNREACHABLE);
  }
}

/** The routes of /v1 that are not about an account's mail ignore the parameter. */
function inOpenAccount(path: string): string {
  if (!SHARED_ID || !path.startsWith('/v1/') || path.startsWith('/v1/admin/')) return path;
  return `${path}${path.includes('?') ? '&' : '?'}accountId=${SHARED_ID}`;
}

export function readAnswer<Answer>(status: number, text: string): Answer {
  if (status < 300) return JSON.parse(text || 'null') as Answer;
  if (status === 401) serverEvents.dispatchEvent(new Event('signedOut'));
  // A proxy's error page is not JSON.
  const problem = text.startsWith('{') ? (JSON.parse(text) as Record<string, unknown>) : {};
  const detail = typeof problem.detail === 'string' ? problem.detail : `The server answered with status ${status}.`;
  throw new ServerError(status, detail, problem);
}

/** A path with its query. Empty values are left out. */
export function withQuery(path: string, query: Record<string, string | number | boolean | null | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
