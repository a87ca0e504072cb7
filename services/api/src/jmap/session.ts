/** The session resource (RFC 8620 §2). */
import { hash } from 'node:crypto';
import type { Identified } from '@postern/directory';
import { DAY_MS } from '@postern/platform';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { type Access, listAccess } from '../access.ts';
import type { Api } from '../api.ts';
import { authenticate, userOf } from '../http/authenticate.ts';

export const EVENTS_TICKET = 'events';

export function sessionRoute(app: FastifyInstance, api: Api): void {
  for (const path of ['/.well-known/jmap', '/jmap/session']) {
    app.get(path, { onRequest: authenticate(api) }, async (request, reply) => {
      void reply.header('cache-control', 'no-cache, no-store, must-revalidate');
      return describeSession(api, userOf(request), baseUrlOf(api, request));
    });
  }
}

/** Where this client reaches the server, without a slash at the end. */
export function baseUrlOf({ settings }: Api, { protocol, host }: FastifyRequest): string {
  if (settings.hasFixedUrl) return settings.publicUrl;
  return URL.parse(`${protocol}://${host}`)?.origin ?? settings.publicUrl;
}

export async function sessionStateOf(api: Api, user: Identified): Promise<string> {
  return stateOf(await listAccess(api, user), ticketExpiry());
}

async function describeSession(api: Api, user: Identified, baseUrl: string): Promise<object> {
  const { capabilities } = api.registry;
  const accounts = await listAccess(api, user);
  const own = accounts.find(({ isPersonal }) => isPersonal);
  const ofAccounts = capabilities.filter((capability) => 'describeAccount' in capability);
  const describeAccount = (access: Access) => ({
    name: access.account.address,
    isPersonal: access.isPersonal,
    isReadOnly: access.isReadOnly,
    accountCapabilities: Object.fromEntries(ofAccounts.map((each) => [each.uri, each.describeAccount?.(access)])),
  });

  const expiresAt = ticketExpiry();
  const ticket = api.tickets.issue(EVENTS_TICKET, user, expiresAt);
  return {
    capabilities: Object.fromEntries(capabilities.map((each) => [each.uri, each.describe(baseUrl, api)])),
    accounts: Object.fromEntries(accounts.map((access) => [access.accountId, describeAccount(access)])),
    primaryAccounts: Object.fromEntries(ofAccounts.map(({ uri }) => [uri, own?.accountId])),
    username: user.account.address,
    apiUrl: `${baseUrl}/jmap/api`,
    downloadUrl: `${baseUrl}/jmap/download/{accountId}/{blobId}/{name}?type={type}`,
    uploadUrl: `${baseUrl}/jmap/upload/{accountId}`,
    eventSourceUrl: `${baseUrl}/jmap/events?types={types}&closeafter={closeafter}&ping={ping}&ticket=${ticket}`,
    state: stateOf(accounts, expiresAt),
  };
}

/** The ticket changes once a day, and the session's state with it, which leaves clients a day to fetch the new one. */
function ticketExpiry(): number {
  return (Math.floor(Date.now() / DAY_MS) + 2) * DAY_MS;
}

function stateOf(accounts: Access[], expiresAt: number): string {
  return hash('sha256', JSON.stringify([accounts, expiresAt])).slice(0, 16);
}
