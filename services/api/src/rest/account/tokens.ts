import type { Token } from '@postern/directory';
import { storableText } from '@postern/platform';
import { z } from 'zod';
import { Problem } from '../../http/problem.ts';
import { route } from '../route.ts';
import { instant } from '../values.ts';
import { confirmPassword, errors, password } from './confirm-password.ts';

const MAX_TOKENS = 100;
const token = z.object({ id: z.int(), name: z.string(), createdAt: instant });

export const listTokens = route({
  method: 'GET',
  path: '/v1/account/tokens',
  summary: 'List tokens, which are also app passwords',
  needs: 'login',
  response: z.object({ tokens: z.array(token) }),
  run: async ({ api, account }) => ({ tokens: (await api.directory.tokens.list(account)).map(describe) }),
});

export const createToken = route({
  method: 'POST',
  path: '/v1/account/tokens',
  summary: 'Make a token; its secret is given only here',
  needs: 'login',
  body: z.object({ password, name: z.string().trim().min(1).max(100) }),
  response: token.extend({ secret: z.string() }),
  status: 201,
  errors,
  async run(call, { body }) {
    const { tokens } = call.api.directory;
    await confirmPassword(call, body.password);
    if ((await tokens.list(call.account)).length >= MAX_TOKENS)
      throw new Problem(400, `An account can have ${MAX_TOKENS} tokens. Revoke one first.`);
    const made = await tokens.create(call.account, storableText(body.name));
    return { ...describe(made), secret: made.secret };
  },
});

export const revokeToken = route({
  method: 'DELETE',
  path: '/v1/account/tokens/{id}',
  summary: 'Revoke a token',
  needs: 'login',
  params: { id: z.string() },
  errors: { 404: 'There is no such token.' },
  run: ({ api, account }, { params: { id } }) =>
    api.directory.tokens.revoke(account, /^\d{1,15}$/.test(id) ? Number(id) : 0),
});

function describe({ id, name, createdAt }: Token): z.output<typeof token> {
  return { id, name, createdAt: createdAt.toISOString() };
}
