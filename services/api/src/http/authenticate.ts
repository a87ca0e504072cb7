/** The one hook that tells who is calling. A way of logging in is a `Scheme`. */
import type { Identified, Login } from '@postern/directory';
import { withinDeadline } from '@postern/platform';
import type { FastifyRequest } from 'fastify';
import type { Api } from '../api.ts';
import { LIMITS } from '../limits.ts';
import { directlyFrom, LOOPBACK } from './peer.ts';
import { Problem } from './problem.ts';

/** Undefined if the request has no credentials of this kind. */
export type Scheme = (api: Api, request: FastifyRequest) => Promise<Login> | undefined;

const SCHEMES: Scheme[] = [basic, bearer];
const CHALLENGE = { 'www-authenticate': 'Basic realm="Postern", charset="UTF-8", Bearer realm="Postern"' };

const isFromThisMachine = directlyFrom(LOOPBACK);
const users = new WeakMap<FastifyRequest, Identified>();

/** An `onRequest` hook, so that nothing is read from a stranger. `extraSchemes` count only on its routes. */
export function authenticate(api: Api, ...extraSchemes: Scheme[]): (request: FastifyRequest) => Promise<void> {
  const schemes = [...SCHEMES, ...extraSchemes];
  return async (request) => {
    requireTls(api, request);
    let attempt: Promise<Login> | undefined;
    for (const scheme of schemes) attempt ??= scheme(api, request);
    if (!attempt) throw new Problem(401, 'Log in with Basic or Bearer authentication.', { headers: CHALLENGE });

    const login = await withinDeadline('directory', LIMITS.readMs, attempt);
    if (login.kind === 'wrong') throw new Problem(401, 'The credentials are not valid.', { headers: CHALLENGE });
    if (login.kind === 'throttled') {
      const headers = { 'retry-after': String(login.retryAfterSeconds) };
      throw new Problem(429, `Too many failed logins. Try again in ${login.retryAfterSeconds} s.`, { headers });
    }
    users.set(request, login);
  };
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
