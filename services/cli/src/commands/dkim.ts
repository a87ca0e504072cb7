import type { DkimRecord } from '@postern/outbox';
import type { Command } from 'commander';
import { type Format, JSON_OPTION, print, printJson } from '../output.ts';
import { withStores } from '../with-stores.ts';

export function addDkimCommands(program: Command): void {
  const dkim = program.command('dkim').description("the keys that sign a domain's mail");

  dkim
    .command('list <domain>')
    .description('the TXT record of each key')
    .option(...JSON_OPTION)
    .action((domain: string, { json }: Format) =>
      withStores(async ({ outbox }) => {
        const records = await outbox.dkim.records(domain);
        if (json) printJson(records);
        else records.forEach(printRecord);
      }),
    );

  dkim
    .command('rotate <domain>')
    .description('make a key under a new selector, to publish and then activate')
    .option('--now', 'sign with it at once, as when the old key has leaked')
    .action((domain: string, { now }: { now?: boolean }) =>
      withStores(async ({ outbox }) => {
        const selector = await outbox.dkim.add(domain);
        if (now) await outbox.dkim.activate(domain, selector);
        (await outbox.dkim.records(domain)).filter((record) => record.selector === selector).forEach(printRecord);
        print(
          now
            ? 'Publish this record now.'
            : `Publish this record, then run: postern dkim activate ${domain} ${selector}`,
        );
      }),
    );

  dkim
    .command('activate <domain> <selector>')
    .description('sign with this key from now on')
    .action((domain: string, selector: string) =>
      withStores(async ({ outbox }) => {
        await outbox.dkim.activate(domain, selector);
        print(`Signing with ${selector}. Leave the old record in DNS for a week, for mail that is still on its way.`);
      }),
    );

  dkim
    .command('remove <domain> <selector>')
    .description('destroy a key that no longer signs')
    .action((domain: string, selector: string) =>
      withStores(async ({ outbox }) => {
        await outbox.dkim.remove(domain, selector);
        print(`Removed ${selector}.`);
      }),
    );
}

/** As a zone file has it, where a string holds at most 255 characters. */
function printRecord({ name, value, selector, isActive }: DkimRecord): void {
  print(`; ${selector}${isActive ? ', active' : ''}`);
  print(`${name}. TXT ${(value.match(/.{1,255}/g) ?? []).map((piece) => `"${piece}"`).join(' ')}`);
}
