import type { Command } from 'commander';
import { type Format, JSON_OPTION, print, printJson, printList } from '../output.ts';
import { withStores } from '../with-stores.ts';

export function addDomainCommands(program: Command): void {
  const domain = program.command('domain').description('the domains whose mail this server takes');

  domain
    .command('add <name...>')
    .description('take mail for a domain')
    .action((names: string[]) =>
      withStores(async ({ directory }) => {
        for (const name of names) print(`Taking mail for ${await directory.domains.add(name)}.`);
      }),
    );

  domain
    .command('list')
    .option(...JSON_OPTION)
    .action((format: Format) =>
      withStores(async ({ directory }) => {
        printList(await directory.domains.list(), format, { domain: (row) => row.name, users: (row) => row.users });
      }),
    );

  domain
    .command('dns [name...]')
    .description('print the DNS records to publish, by default for every domain')
    .option(...JSON_OPTION)
    .action((names: string[], { json }: Format) =>
      withStores(async (stores) => {
        const { dnsRecords, zoneLine } = await import('@postern/publish');
        if (stores.settings.isLocal) console.error('These name localhost, since POSTERN_HOSTNAME is not set.');
        const domains = names.length > 0 ? names : (await stores.directory.domains.list()).map(({ name }) => name);
        const records = (await Promise.all(domains.map((name) => dnsRecords(stores, name)))).flat();
        if (json) return printJson(records);
        for (const record of records) print(`${zoneLine(record)} ; ${record.purpose}`);
      }),
    );

  domain
    .command('remove <name>')
    .description('stop taking mail for a domain that has no users or aliases')
    .action((name: string) =>
      withStores(async ({ directory }) => {
        await directory.domains.remove(name);
        print(`Removed ${name}.`);
      }),
    );
}
