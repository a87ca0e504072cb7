import { DAY_MS } from '@postern/platform';
import { summarizeReceived } from '@postern/reports';
import type { Command } from 'commander';
import { countArgument } from '../input.ts';
import { type Format, JSON_OPTION, print, printJson, printList } from '../output.ts';
import { withMail } from '../with-stores.ts';

export function addReportsCommand(program: Command): void {
  program
    .command('reports')
    .description('sum up the DMARC and TLS reports that other servers have sent to postmaster')
    .option('--days <count>', 'those received in so many days', countArgument, 30)
    .option(...JSON_OPTION)
    .action(({ days, json }: Format & { days: number }) =>
      withMail(async (stores) => {
        const summary = await summarizeReceived(stores, Date.now() - days * DAY_MS);
        if (json) return printJson(summary);
        print(`${summary.reports} reports in ${days} days.`);
        printList(
          summary.lines,
          {},
          {
            kind: (row) => row.kind,
            domain: (row) => row.domain,
            source: (row) => row.source,
            passed: (row) => row.passed,
            failed: (row) => row.failed,
            notes: (row) => row.notes.join(', '),
          },
        );
        for (const subject of summary.unreadable) print(`Could not read: ${subject}`);
      }),
    );
}
