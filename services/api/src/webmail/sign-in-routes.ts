/** How a browser gets and gives up its cookie. */
import type { Account } from '@postern/directory';
import { canonicalDomain, countedClient, errorCode, PosternError } from '@postern/platform';
import { addUsers } from '@postern/stores';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { z } from 'zod';
import type { Api } from '../api.ts';
import { admit, requireTls } from '../http/authenticate.ts';
import { Problem } from '../http/problem.ts';
import { chosenPassword } from './chosen-password.ts';
import { clearCookie, cookieOf, requireOwnPage, sessionCookie, signIn } from './session-cookie.ts';

const REGISTRATIONS_PER_HOUR = 10;

/** Mail to these proves control of a domain to certificate authorities, or is the operator's by RFC 2142. */
const RESERVED =
  /^(abuse|admin|administrator|hostmaster|mailer-daemon|noc|no-?reply|postmaster|root|security|webmaster)$/;

const credentials = z.object({ address: z.string().max(320), password: z.string(), code: z.string().optional() });

const registration = z.object({
  local: z
    .string()
    .trim()
    .toLowerCase()
    .max(64, 'A user name has at most 64 characters.')
    .regex(/^[a-z\d]+([._-][a-z\d]+)*$/, 'A user name is letters and digits, with single dots or dashes between.'),
  domain: z.string(),
  name: z.string().trim().max(200).default(''),
  password: chosenPassword,
});

export function signInRoutes(app: FastifyInstance, api: Api): void {
  const { directory, settings } = api;
  const registrations = new RateLimiterMemory({ points: REGISTRATIONS_PER_HOUR, duration: 3600 });
  const small = { bodyLimit: 8192 };
  const describe = (account?: Account) => ({
    user: account ? { address: account.address, name: account.name, isAdmin: account.isAdmin } : null,
    registrationDomains: settings.registrationDomains,
  });

  app.addHook('onRequest', async (request, reply) => {
    requireTls(api, request);
    requireOwnPage(api, request);
    void reply.header('cache-control', 'no-store');
  });

  app.get('/webmail/session', async (request) => {
    const login = await sessionCookie(api, request);
    return describe(login?.kind === 'ok' ? login.account : undefined);
  });

  app.post('/webmail/session', small, async (request, reply) => {
    const account = await checkCredentials(api, request);
    await signIn(api, reply, account);
    return describe(account);
  });

  app.delete('/webmail/session', async (request, reply) => {
    const login = await sessionCookie(api, request);
    if (login?.kind === 'ok') await directory.browserSessions.end(login.account, cookieOf(request) ?? '');
    clearCookie(reply);
    void reply.header('clear-site-data', '"cache"'); // Attachments are cached.
    return describe();
  });

  app.post('/webmail/registration', small, async (request, reply) => {
    const { local, domain, name, password } = bodyOf(registration, request);
    if (!settings.registrationDomains.includes(canonicalDomain(domain) ?? ''))
      throw new Problem(403, 'This server does not take registrations for that domain.');
    await registrations.consume(countedClient(request.ip)).catch(() => {
      throw new Problem(429, 'Too many registrations from this address. Try again in an hour.');
    });
    const account = await register(api, { address: `${local}@${domain}`, name, password }, RESERVED.test(local));
    await signIn(api, reply, account);
    return describe(account);
  });
}

async function checkCredentials({ directory, masterKey }: Api, request: FastifyRequest): Promise<Account> {
  const { address, password, code } = bodyOf(credentials, request);
  const login = await directory.logins.withOwnPassword(address, password, request.ip);
  const user = admit(login, () => new Problem(403, 'The address or the password is not right.'));
  if (!(await directory.secondFactors.isEnabled(user.account))) return user.account;

  const needsCode = (detail: string) => new Problem(403, detail, { members: { needsCode: true } });
  if (code === undefined) throw needsCode('Enter the code from your authenticator app.');
  const confirmed = await directory.logins.withCode(user, code, masterKey);
  return admit(confirmed, () => needsCode('That code is not right, or was already used.')).account;
}

async function register(api: Api, wanted: { address: string; name: string; password: string }, isReserved: boolean) {
  const taken = new Problem(409, 'That address is taken. Try another.');
  if (isReserved) throw taken;
  const [account] = await addUsers(api, [wanted]).catch((error: unknown) => {
    if (errorCode(error) === 'addressTaken') throw taken;
    throw error instanceof PosternError && error.code === 'noSuchDomain' ? new Problem(403, error.message) : error;
  });
  if (!account) throw new Error('The account was not added.');
  return account;
}

function bodyOf<T>(schema: z.ZodType<T>, request: FastifyRequest): T {
  const { data, error } = schema.safeParse(request.body);
  if (error) throw new Problem(400, error.issues.map(({ message }) => message).join(' '));
  return data;
}
