import { relayTrace } from '@postern/outbox';
import { accountTerm } from '@postern/trace';
import type { Command } from 'commander';
import { countArgument } from '../input.ts';
import { describeEvent, eventJson, type Format, JSON_OPTION, print, printJson } from '../output.ts';
import { withMail } from '../with-stores.ts';

export function addTraceCommand(program: Command): void {
  program
    .command('trace')
    .description("tell a message's story, refusals included")
    .argument('<what>', 'a queue id, a Message-ID, or the address of a sender or recipient')
    .option('--limit <count>', 'the newest so many messages', countArgument, 50)
    .option(...JSON_OPTION)
    .action((what: string, { limit, json }: Format & { limit: number }) =>
      withMail(async ({ trace, directory, mailstore }) => {
        await relayTrace({ trace, mailstore });
        const account = await directory.accounts.find(what);
        const events = await trace.find(account ? [what, accountTerm(account.id)] : [what], limit);
        if (json) printJson(events.map(eventJson));
        else for (const event of events) print(describeEvent(event));
        if (events.length > 0) return;
        console.error(`Nothing is known of ${what}.`);
        process.exitCode = 1;
      }),
    );
}
