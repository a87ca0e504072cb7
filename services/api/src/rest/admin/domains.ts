import { canonicalDomain } from '@postern/platform';
import { dnsRecords, zoneLine } from '@postern/publish';
import { z } from 'zod';
import { Problem } from '../../http/problem.ts';
import { route } from '../route.ts';

const params = { name: z.string() };

export const listDomains = route({
  method: 'GET',
  path: '/v1/admin/domains',
  summary: 'List domains',
  needs: 'admin',
  response: z.object({ domains: z.array(z.object({ name: z.string(), users: z.int() })) }),
  run: async ({ api }) => ({ domains: await api.directory.domains.list() }),
});

export const addDomain = route({
  method: 'POST',
  path: '/v1/admin/domains',
  summary: 'Add a domain; repeatable',
  needs: 'admin',
  body: z.object(params),
  response: z.object(params),
  run: async ({ api }, { body }) => ({ name: await api.directory.domains.add(body.name) }),
});

export const removeDomain = route({
  method: 'DELETE',
  path: '/v1/admin/domains/{name}',
  summary: 'Remove a domain',
  needs: 'admin',
  params,
  errors: { 404: 'There is no such domain.', 409: 'It still has users or aliases.' },
  run: ({ api }, { params: { name } }) => api.directory.domains.remove(name),
});

export const listRecords = route({
  method: 'GET',
  path: '/v1/admin/domains/{name}/dns',
  summary: 'List the DNS records that a domain should publish',
  needs: 'admin',
  params,
  response: z.object({
    records: z.array(z.object({ purpose: z.string(), name: z.string(), type: z.string(), value: z.string() })),
    zone: z.string().describe('The same, as lines of a zone file'),
  }),
  errors: { 404: 'There is no such domain.' },
  async run({ api }, { params: { name } }) {
    const domains = await api.directory.domains.list();
    if (!domains.some((each) => each.name === canonicalDomain(name)))
      throw new Problem(404, 'There is no such domain.');
    const records = await dnsRecords(api, name);
    return { records, zone: records.map(zoneLine).join('\n') };
  },
});
