/** The cookie of a signed-in browser, and the rule that keeps other sites from spending it. */
import { type Account, type Login, SESSION_DAYS } from '@postern/directory';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Api } from '../api.ts';
import { Problem } from '../http/problem.ts';

export function sessionCookie(api: Api, request: FastifyRequest): Promise<Login> | undefined {
  const cookie = cookieOf(request);
  if (cookie === undefined || !isFromOwnPage(api, request)) return undefined;
  return api.directory.logins.withSession(cookie);
}

export function cookieOf(request: FastifyRequest): string | undefined {
  const { cookie } = request.headers;
  return cookie === undefined ? undefined : parseCookie(cookie)[cookieName(request)];
}

export async function signIn({ directory }: Api, reply: FastifyReply, account: Account): Promise<void> {
  setCookie(reply, await directory.browserSessions.open(account), SESSION_DAYS * 86_400);
}

export function clearCookie(reply: FastifyReply): void {
  setCookie(reply, '', 0);
}

/** For routes that set the cookie: another site must not sign a visitor in to an account of its choosing. */
export function requireOwnPage(api: Api, request: FastifyRequest): void {
  if (!isFromOwnPage(api, request)) throw new Problem(403, 'This request must come from the webmail’s own page.');
}

/**
 * SameSite alone would trust sibling hosts and other ports, so the browser must also vouch for the very origin. Where
 * it sends no Sec-Fetch-Site, as on a WebSocket, it sends Origin with everything but a plain GET.
 */
function isFromOwnPage({ settings }: Api, { headers, method, protocol, host }: FastifyRequest): boolean {
  const isReading = method === 'GET' || method === 'HEAD';
  const site = headers['sec-fetch-site'];
  if (site !== undefined) return site === 'same-origin' || (site === 'none' && isReading);
  if (headers.origin === undefined) return isReading;
  return [`${protocol}://${host}`, settings.publicUrl].some((url) => URL.parse(url)?.origin === headers.origin);
}

function setCookie(reply: FastifyReply, value: string, maxAge: number): void {
  const secure = reply.request.protocol === 'https';
  const name = cookieName(reply.request);
  const cookie = stringifySetCookie({ name, value, maxAge, secure, path: '/', httpOnly: true, sameSite: 'strict' });
  void reply.header('set-cookie', cookie);
}

/** The prefix keeps sibling hosts from planting a cookie. Browsers allow it only with TLS. */
function cookieName({ protocol }: FastifyRequest): string {
  return protocol === 'https' ? '__Host-postern' : 'postern';
}
