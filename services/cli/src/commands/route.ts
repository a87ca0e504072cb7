import type { Relay } from '@postern/outbox';
import type { Command } from 'commander';
import { countArgument } from '../input.ts';
import { type Format, JSON_OPTION, print, printList } from '../output.ts';
import { withStores } from '../with-stores.ts';

const FIRST_DAY_CAP = 50;

export function addRouteCommands(program: Command): void {
  addRoutes(program.command('route').description('how mail for a domain leaves'));
  addPools(program.command('pool').description('the IP addresses that mail leaves from'));
}

function addRoutes(route: Command): void {
  route
    .command('add')
    .description("send a domain's mail through a relay, or from a pool")
    .argument('<domain>', 'a domain, *.domain, or * for all')
    .argument('[relay]', "such as smtp://user:password@relay.example.org:587; by default the domain's MX")
    .option('--pool <name>', 'the pool of source addresses')
    .action((domain: string, relay: string | undefined, { pool }: { pool?: string }) =>
      withStores(async ({ outbox }) => {
        await outbox.routes.set(domain, relay, pool);
        print(`Routed ${domain}.`);
      }),
    );

  route
    .command('list')
    .option(...JSON_OPTION)
    .action((format: Format) =>
      withStores(async ({ outbox }) => {
        const rules = (await outbox.routes.list()).map((rule) => ({ ...rule, relay: describeRelay(rule.relay) }));
        printList(rules, format, {
          domain: (row) => row.domain,
          relay: (row) => row.relay ?? 'MX',
          pool: (row) => row.pool,
        });
      }),
    );

  route.command('remove <domain>').action((domain: string) =>
    withStores(async ({ outbox }) => {
      await outbox.routes.remove(domain);
      print(`Removed the route for ${domain}.`);
    }),
  );
}

function addPools(pool: Command): void {
  pool
    .command('add <pool> <address>')
    .description('send from an address of this machine; the pool "default" serves mail whose route names none')
    .option('--helo <name>', 'the name that its PTR record gives; by default POSTERN_HOSTNAME')
    .option(
      '--warm-up [count]',
      `so many messages today (${FIRST_DAY_CAP}), doubling daily for two weeks`,
      countArgument,
    )
    .action((name: string, address: string, { helo, warmUp }: { helo?: string; warmUp?: number | true }) =>
      withStores(async ({ outbox }) => {
        await outbox.routes.addSource(name, address, { helo, firstDayCap: warmUp === true ? FIRST_DAY_CAP : warmUp });
        print(`${address} is in the pool ${name}.`);
      }),
    );

  pool
    .command('list')
    .option(...JSON_OPTION)
    .action((format: Format) =>
      withStores(async ({ outbox }) => {
        printList(await outbox.routes.sources(), format, {
          pool: (row) => row.pool,
          address: (row) => row.address,
          helo: (row) => row.helo ?? '',
          'warm-up': (row) => (row.cap === null ? '' : `${row.sentToday} of ${row.cap} today`),
        });
      }),
    );

  pool.command('remove <address>').action((address: string) =>
    withStores(async ({ outbox }) => {
      await outbox.routes.removeSource(address);
      print(`Removed ${address}.`);
    }),
  );
}

/** Without its password. */
function describeRelay(relay: Relay | undefined): string | null {
  if (!relay) return null;
  const { host, port, hasImplicitTls, tls, login } = relay;
  const user = login ? `${encodeURIComponent(login.user)}@` : '';
  return `${hasImplicitTls ? 'smtps' : 'smtp'}://${user}${host.includes(':') ? `[${host}]` : host}:${port}?tls=${tls}`;
}
