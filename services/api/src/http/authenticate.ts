/** The one hook that tells who is calling. A way of logging in is a `Scheme`. */
import type { Identified, Login } from '@postern/directory';
import { LOOPBACK, withinDeadline } from '@postern/platform';
import type { FastifyRequest } from 'fastify';
import type { Api } from '../api.ts';
import { LIMITS } from '../limits.ts';
import { sessionCookie } from '../webmail/session-cookie.ts';
import { directlyFrom } from './peer.ts';
import { Problem } from './problem.ts';

/** Undefined if the request has no credentials of this kind. */
export type Scheme = (api: Api, request: FastifyRequest) => Promise<Login> | undefined;

const isFromThisMachine = directlyFrom(LOOPBACK);
const users = new WeakMap<FastifyRequest, Identified>();

/** An `onRequest` hook, so that nothing is read from a stranger. `extraSchemes` count only on its routes. */
export function authenticate(api: Api, ...extraSchemes: Scheme[]): (request: FastifyRequest) => Promise<void> {
  // The cookie is last, since a browser sends it whether it is meant or not.
  const schemes = [basic, bearer, ...extraSchemes, sessionCookie];
  return async (request) => {
    requireTls(api, request);
    let attempt: Promise<Login> | undefined;
    for (const scheme of schemes) attempt ??= scheme(api, request);
    if (!attempt) throw new Problem(401, 'Log in with Basic or Bearer authentication.', challenge(request));

    const login = await withinDeadline('directory', LIMITS.readMs, attempt);
    users.set(
      request,
      admit(login, () => new Problem(401, 'The credentials are not valid.', challenge(request))),
    );
  };
}

/** Throws unless the login succeeded. */
export function admit(login: Login, whenWrong: () => Problem): Identified {
  if (login.kind === 'wrong') throw whenWrong();
  if (login.kind === 'throttled') {
    const headers = { 'retry-after': String(login.retryAfterSeconds) };
    throw new Problem(429, `Too many failed logins. Try again in ${login.retryAfterSeconds} s.`, { headers });
  }
  return login;
}

export function userOf(request: FastifyRequest): Identified {
  const user = users.get(request);
  if (!user) throw new Error(`The route ${request.routeOptions.url} lacks the authenticate hook.`);
  return user;
}

/** Comes before the challenge, so that a client is never invited to send a password in the clear. */
export function requireTls({ settings }: Api, request: FastifyRequest): void {
  if (request.protocol === 'https' || (settings.isLocal && isFromThisMachine(request.raw))) return;
  throw new Problem(
    403,
    'Logging in needs TLS. Use https:// on this port, or a proxy that sets X-Forwarded-Proto and is listed in POSTERN_TRUSTED_PROXIES.',
  );
}

/** The webmail is not offered Basic, which would make the browser open a password box of its own. */
function challenge({ headers }: FastifyRequest): { headers: Record<string, string> } {
  const offer = headers['sec-fetch-site'] === 'same-origin' ? '' : 'Basic realm="Postern", charset="UTF-8", ';
  return { headers: { 'www-authenticate': `${offer}Bearer realm="Postern"` } };
}

function basic({ directory }: Api, request: FastifyRequest): Promise<Login> | undefined {
  const encoded = authorization(request, 'basic');
  if (encoded === undefined) return undefined;
  const [username = '', ...password] = Buffer.from(encoded, 'base64').toString().split(':');
  return directory.logins.withPassword(username, password.join(':'), request.ip);
}

function bearer({ directory }: Api, request: FastifyRequest): Promise<Login> | undefined {
  const token = authorization(request, 'bearer');
  return token === undefined ? undefined : directory.logins.withToken(token, request.ip);
}

function authorization({ headers }: FastifyRequest, scheme: string): string | undefined {
  const [name, value] = headers.authorization?.split(/ +/) ?? [];
  return name?.toLowerCase() === scheme ? value : undefined;
}
