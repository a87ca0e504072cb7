/** Tells mail clients their settings, without a login. Only the domain is looked up, so no answer shows who exists. */
import { canonicalDomain, parseAddress } from '@postern/platform';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Api } from '../api.ts';
import { Problem } from '../http/problem.ts';
import { appleProfile } from './apple-profile.ts';
import { autoconfig } from './autoconfig.ts';
import { addressInRequest, autodiscover } from './autodiscover.ts';

type AddressQuery = { Querystring: { emailaddress?: string | string[] } };

const XML = 'application/xml; charset=utf-8';
const AUTOCONFIG_PATHS = ['/mail/config-v1.1.xml', '/.well-known/autoconfig/mail/config-v1.1.xml'];
const AUTODISCOVER_PATHS = [
  '/autodiscover/autodiscover.xml',
  '/Autodiscover/Autodiscover.xml',
  '/AutoDiscover/AutoDiscover.xml',
];
const MAX_REQUEST_BYTES = 16 * 1024;

export function discoveryRoutes(app: FastifyInstance, api: Api): void {
  const { settings } = api;
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'string', bodyLimit: MAX_REQUEST_BYTES }, (_, body, done) =>
    done(null, body),
  );

  for (const path of AUTOCONFIG_PATHS) {
    app.get<AddressQuery>(path, async (request, reply) => {
      const asked = parseAddress(addressInQuery(request))?.domain ?? request.hostname.replace(/^autoconfig\./i, '');
      return reply.type(XML).send(autoconfig(settings, await ownDomain(api, asked)));
    });
  }
  for (const path of AUTODISCOVER_PATHS) {
    app.post<{ Body: string | undefined }>(path, async ({ body = '' }, reply) =>
      reply.type(XML).send(autodiscover(settings, await ownAddress(api, addressInRequest(body)))),
    );
  }
  app.get<AddressQuery>('/mail/apple.mobileconfig', async (request, reply) => {
    const profile = appleProfile(settings, await ownAddress(api, addressInQuery(request)));
    return reply.type('application/x-apple-aspen-config').send(profile);
  });
}

function addressInQuery({ query }: FastifyRequest<AddressQuery>): string {
  // An address has no spaces, so one here was a plus sign that nobody escaped.
  return typeof query.emailaddress === 'string' ? query.emailaddress.trim().replaceAll(' ', '+') : '';
}

async function ownAddress(api: Api, written: string): Promise<string> {
  const address = parseAddress(written.trim());
  if (!address) throw new Problem(400, 'Name an address, as in ?emailaddress=ann@example.org.');
  return `${address.local}@${await ownDomain(api, address.domain)}`;
}

async function ownDomain({ directory }: Api, name: string): Promise<string> {
  const domain = canonicalDomain(name);
  if (domain !== null && (await directory.domains.has(domain))) return domain;
  throw new Problem(404, 'This server has no such domain.');
}
