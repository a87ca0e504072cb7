/** Users' mail for other domains, sent as fast as a server takes it and timed until the sink has all of it. */
import { connectSmtp } from '../clients/smtp.ts';
import type { Bench, Flags } from '../scenario.ts';
import { command } from '../servers/postern.ts';
import { addressOf, PASSWORD, type Server } from '../servers/server.ts';
import { makeUnsignedMail } from './mail.ts';
import type { Sink } from './sink.ts';

const DOMAINS = 20;
const NO_LIMIT = '100000000';

export const RELAY_FLAGS = {
  messages: { default: 5000, about: 'how many to send' },
  connections: { default: 64, about: 'SMTP connections at once, each for a user of its own' },
} satisfies Flags;

/** Postern as a public server, with mail for `*.far.test` routed to a port of 127.0.0.1. */
export async function startRelay(bench: Bench, port: number): Promise<Server> {
  const server = await bench.start('postern', bench.number('connections'), {
    POSTERN_HOSTNAME: 'mail.example.test',
    POSTERN_ALLOW_PRIVATE_TARGETS: 'true',
    POSTERN_MX_PORT: String(port),
    POSTERN_SEND_LIMIT_HOURLY: NO_LIMIT,
    POSTERN_SEND_LIMIT_DAILY: NO_LIMIT,
  });
  await command(server, 'route', 'add', '*.far.test', `smtp://127.0.0.1:${port}`);
  // This makes the signing key, which the peer also has before the clock starts.
  await command(server, 'dkim', 'list', 'example.test');
  return server;
}

/** Messages a second. Postern's clients use TLS and log in before the clock starts; the peer asks for neither. */
export async function relay(
  bench: Bench,
  server: Server,
  sink: Sink,
  count = bench.number('messages'),
): Promise<number> {
  const users = bench.number('connections');
  const mail = makeUnsignedMail(bench.text('seed'), count, (index) => addressOf(index % users));
  using open = new DisposableStack();
  const clients = [];
  for (let user = 0; user < users; user++) {
    const login = { user: addressOf(user), password: PASSWORD };
    const isOurs = server.name === 'postern';
    clients.push(
      open.use(await (isOurs ? connectSmtp(server.ports.submissions, login) : connectSmtp(server.ports.smtp))),
    );
  }

  const started = performance.now();
  await Promise.all(
    clients.map(async (client, user) => {
      for (const [index, { from, data }] of mail.entries()) {
        if (index % users !== user) continue;
        const reply = await client.send(from, `r${index}@d${index % DOMAINS}.far.test`, data);
        if (!reply.startsWith('250')) throw new Error(`${server.name} refused message ${index}: ${reply}`);
      }
    }),
  );
  await sink.expect(count).catch(async (error: unknown) => {
    if (server.name === 'postern') console.error(await command(server, 'queue', 'list', '--limit', '5'));
    throw error;
  });
  return Math.round((count * 1000) / (performance.now() - started));
}
