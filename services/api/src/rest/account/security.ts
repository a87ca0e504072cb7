/** A user's own password and second factor. */
import { z } from 'zod';
import { chosenPassword } from '../../webmail/chosen-password.ts';
import { cookieOf, signIn } from '../../webmail/session-cookie.ts';
import { type RestCall, route } from '../route.ts';
import { confirmPassword, errors, password } from './confirm-password.ts';

export const getAccount = route({
  method: 'GET',
  path: '/v1/account',
  summary: "Read the user's own account",
  needs: 'login',
  response: z.object({
    address: z.string(),
    name: z.string(),
    usedBytes: z.int(),
    quotaBytes: z.int(),
    hasTotp: z.boolean(),
    groups: z.array(z.string()).describe('The aliases that reach this user and others'),
  }),
  async run({ api, account }) {
    const { address, name, quotaBytes } = account;
    const [usedBytes, hasTotp, groups] = await Promise.all([
      api.mailstore.usedBytes(account),
      api.directory.secondFactors.isEnabled(account),
      api.directory.aliases.groupsOf(account),
    ]);
    return { address, name, usedBytes, quotaBytes, hasTotp, groups };
  },
});

export const changePassword = route({
  method: 'PUT',
  path: '/v1/account/password',
  summary: 'Change the password, and sign other browsers out',
  needs: 'login',
  body: z.object({ password, newPassword: chosenPassword }),
  errors,
  async run(call, { body }) {
    await confirmPassword(call, body.password);
    await call.api.directory.accounts.update(call.account, { password: body.newPassword });
    await staySignedIn(call);
  },
});

export const proposeTotp = route({
  method: 'POST',
  path: '/v1/account/totp:propose',
  summary: 'Make a secret for an authenticator app; nothing changes yet',
  needs: 'login',
  response: z.object({ secret: z.string(), uri: z.string() }),
  run: ({ api, account }) => api.directory.secondFactors.propose(account),
});

export const enableTotp = route({
  method: 'POST',
  path: '/v1/account/totp:enable',
  summary: 'Turn two-step sign-in on; every client but the webmail then needs a token',
  needs: 'login',
  body: z.object({ password, secret: z.string().regex(/^[A-Z2-7]{32}$/), code: z.string() }),
  response: z.object({ recoveryCodes: z.array(z.string()).describe('Each stands in for a code, once') }),
  errors,
  async run(call, { body }) {
    await confirmPassword(call, body.password);
    const { directory, masterKey } = call.api;
    const recoveryCodes = await directory.secondFactors.enable(call.account, body.secret, body.code, masterKey);
    await staySignedIn(call);
    return { recoveryCodes };
  },
});

export const disableTotp = route({
  method: 'POST',
  path: '/v1/account/totp:disable',
  summary: 'Turn two-step sign-in off',
  needs: 'login',
  body: z.object({ password }),
  errors,
  async run(call, { body }) {
    await confirmPassword(call, body.password);
    await call.api.directory.secondFactors.disable(call.account);
  },
});

/** Every session has just ended, so the browser that asked gets a new one. A token never earns a session. */
async function staySignedIn({ api, request, reply, account }: RestCall): Promise<void> {
  if (request.headers.authorization === undefined && cookieOf(request) !== undefined) await signIn(api, reply, account);
}
