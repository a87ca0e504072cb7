import { aliasTargets } from '@postern/stores';
import { z } from 'zod';
import { route } from '../route.ts';

const alias = z.object({
  address: z.string().describe('`*@domain` is the catch-all'),
  targets: z.array(z.string()).min(1).max(1000),
});

export const listAliases = route({
  method: 'GET',
  path: '/v1/admin/aliases',
  summary: 'List aliases',
  needs: 'admin',
  response: z.object({ aliases: z.array(alias) }),
  run: async ({ api }) => ({ aliases: await api.directory.aliases.list() }),
});

export const addAlias = route({
  method: 'POST',
  path: '/v1/admin/aliases',
  summary: 'Make an alias, or add to its targets',
  needs: 'admin',
  body: alias,
  errors: { 404: 'There is no such domain or user.', 409: "The address is a user's." },
  async run({ api: { directory } }, { body: { address, targets } }) {
    await directory.aliases.add(address, await aliasTargets(directory, targets));
  },
});

export const removeAlias = route({
  method: 'DELETE',
  path: '/v1/admin/aliases/{address}',
  summary: 'Remove an alias',
  needs: 'admin',
  params: { address: z.string() },
  errors: { 404: 'There is no such alias.' },
  run: ({ api }, { params }) => api.directory.aliases.remove(params.address, []),
});
