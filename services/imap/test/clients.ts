import { ImapConversation, type TestServer, type TestUser } from '@postern/testkit';
import { ImapFlow, type ImapFlowOptions } from 'imapflow';

export function talk(server: TestServer, user: TestUser) {
  return ImapConversation.logIn(server.settings.imapPort, user);
}

/** imapflow as an application would use it: with STARTTLS, compression and whatever else it finds on offer. */
export async function connectFlow(server: TestServer, user: TestUser, options: Partial<ImapFlowOptions> = {}) {
  const client = new ImapFlow({
    host: '127.0.0.1',
    port: server.settings.imapPort,
    secure: false,
    tls: { rejectUnauthorized: false },
    auth: { user: user.address, pass: user.password },
    logger: false,
    greetingTimeout: 60_000,
    ...options,
  });
  await client.connect();
  return Object.assign(client, { [Symbol.asyncDispose]: () => client.logout() });
}

export function literal(text: string) {
  const bytes = Buffer.from(text).toString('latin1');
  return `{${bytes.length}+}\r\n${bytes}`;
}

export function lines(response: string) {
  return response.trimEnd().split('\r\n');
}
