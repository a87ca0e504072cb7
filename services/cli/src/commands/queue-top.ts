import { setTimeout as sleep } from 'node:timers/promises';
import { type DestinationSummary, summarizeDestinations } from '@postern/outbox';
import type { Command } from 'commander';
import { countArgument } from '../input.ts';
import { type Format, JSON_OPTION, printList } from '../output.ts';
import { withMail } from '../with-stores.ts';

const REFRESH_MS = 1000;
/** A large queue takes a while to count, and watching it must not slow it. */
const REST_FACTOR = 5;

export function addTopCommand(queue: Command): void {
  queue
    .command('top')
    .description('waiting recipients by destination: live on a terminal, until Ctrl-C, and otherwise once')
    .option('--once', 'print once, also on a terminal')
    .option('--limit <count>', 'the busiest so many destinations', countArgument, 30)
    .option(...JSON_OPTION)
    .action((flags: Format & { once?: boolean; limit: number }) =>
      withMail(async ({ outbox }, signal) => {
        const isLive = process.stdout.isTTY && !flags.once && !flags.json;
        do {
          const started = performance.now();
          const destinations = await summarizeDestinations(outbox.parts, flags.limit);
          if (isLive) console.clear();
          printDestinations(destinations, flags);
          const rest = Math.max(REFRESH_MS, (performance.now() - started) * REST_FACTOR);
          if (isLive) await sleep(rest, undefined, { signal }).catch(() => {});
        } while (isLive && !signal.aborted);
      }),
    );
}

function printDestinations(destinations: DestinationSummary[], format: Format): void {
  printList(destinations, format, {
    destination: (row) => row.destination,
    queued: (row) => row.queued + row.scheduled,
    sending: (row) => row.sending,
    deferred: (row) => row.deferred,
    held: (row) => row.held,
    oldest: (row) => formatSpan(Date.now() - Date.parse(row.oldestAt)),
    host: (row) => row.host ?? '',
    pace: (row) =>
      row.pausedUntil ? `paused ${formatSpan(Date.parse(row.pausedUntil) - Date.now())}` : (row.concurrency ?? ''),
    'last reply': (row) => row.lastError?.replaceAll('\n', ' ').slice(0, 80) ?? '',
  });
}

function formatSpan(ms: number): string {
  const seconds = Math.max(Math.round(ms / 1000), 0);
  if (seconds < 120) return `${seconds}s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)}m` : `${Math.round(seconds / 3600)}h`;
}
