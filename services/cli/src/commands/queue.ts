import { once } from 'node:events';
import {
  type ActionResult,
  type MessageView,
  QUEUE_STATES,
  type QueueAction,
  QueueDesk,
  type QueueQuery,
} from '@postern/outbox';
import { formatSize } from '@postern/platform';
import { followTrace, type TraceEvent } from '@postern/trace';
import type { Command } from 'commander';
import { countArgument } from '../input.ts';
import { describeEvent, eventJson, type Format, JSON_OPTION, print, printJson, printList } from '../output.ts';
import { withMail } from '../with-stores.ts';
import { addTopCommand } from './queue-top.ts';

const ACTIONS: Record<QueueAction, { about: string; done: string }> = {
  retry: { about: 'try deferred or parked mail now', done: 'Retrying' },
  hold: { about: 'stop mail until it is released', done: 'Held' },
  release: { about: 'let held or parked mail go on', done: 'Released' },
  bounce: { about: 'give up on mail, and tell its sender', done: 'Bounced' },
  remove: { about: 'delete mail, and tell nobody', done: 'Removed' },
};

interface ActionFlags extends QueueQuery, Format {
  all?: boolean;
  dryRun?: boolean;
  reason?: string;
}

export function addQueueCommands(program: Command): void {
  const command = program.command('queue').description('mail that is on its way, in or out');

  withFilters(command.command('list'))
    .description('waiting mail, oldest first')
    .option('--limit <count>', 'the oldest so many messages', countArgument, 1000)
    .option(...JSON_OPTION)
    .action((ids: string[], flags: QueueQuery & Format & { limit: number }) =>
      withMail(async ({ outbox }) => {
        const { messages, hasMore, shardsDown } = await new QueueDesk(outbox).list(queryOf(ids, flags), flags.limit);
        printList(messages, flags, {
          id: (row) => row.queueId,
          way: (row) => (row.direction === 'inbound' ? 'in' : 'out'),
          state: (row) => row.state,
          accepted: (row) => row.acceptedAt,
          size: (row) => formatSize(row.size),
          from: (row) => `<${row.from}>`,
          to: (row) => row.to.slice(0, 3).join(', ') + (row.to.length > 3 ? ` and ${row.to.length - 3} more` : ''),
          reason: (row) => row.lastError?.replaceAll('\n', ' ') ?? '',
        });
        if (shardsDown) console.error(`The outgoing mail of shard ${shardsDown.join(', ')} is not listed: it is down.`);
        if (hasMore) console.error(`There is more than these ${flags.limit}. Use a filter, or raise --limit.`);
      }),
    );

  command
    .command('show <id>')
    .description("each recipient's state, host, TLS, last reply and next try")
    .option(...JSON_OPTION)
    .action((id: string, { json }: Format) =>
      withMail(async ({ outbox }) => {
        const message = await new QueueDesk(outbox).show(id);
        if (json) printJson(message);
        else printMessage(message);
      }),
    );

  command
    .command('cat <id>')
    .description('write a waiting message to standard output, byte for byte')
    .action((id: string) =>
      withMail(async ({ outbox }) => {
        process.stdout.write(await new QueueDesk(outbox).content(id));
      }),
    );

  command
    .command('tail')
    .description('follow what happens to mail, until Ctrl-C')
    .option('--json', 'print a JSON object a line')
    .action(({ json }: Format) =>
      withMail(async ({ database }, signal) => {
        const events = await followTrace(database, signal);
        console.error('Following the queue. Ctrl-C ends this.');
        await Promise.race([printEvents(events, json), signal.aborted || once(signal, 'abort')]);
      }),
    );

  addTopCommand(command);
  for (const action of ['retry', 'hold', 'release', 'bounce', 'remove'] as const) addAction(command, action);
}

async function printEvents(events: AsyncIterable<TraceEvent>, json = false): Promise<void> {
  for await (const event of events) {
    if (json) console.log(JSON.stringify(eventJson(event)));
    else print(describeEvent(event));
  }
}

function addAction(command: Command, action: QueueAction): void {
  withFilters(command.command(action))
    .description(ACTIONS[action].about)
    .option('--all', 'all mail, without ids or a filter')
    .option('--dry-run', 'only say what would be done')
    .option('--reason <text>', action === 'bounce' ? 'for the sender and the trace' : 'for the trace')
    .option(...JSON_OPTION)
    .action((ids: string[], flags: ActionFlags) =>
      withMail(async ({ outbox }) => {
        const result = await new QueueDesk(outbox).act(action, queryOf(ids, flags), flags);
        if (flags.json) printJson({ action, dryRun: flags.dryRun ?? false, ...result });
        else printResult(action, result, flags);
        if (result.messages > 0 || ids.length === 0) return;
        console.error(`No such message is in a state to ${action}. See \`postern queue show ${ids[0]}\`.`);
        process.exitCode = 1;
      }),
    );
}

function withFilters(command: Command): Command {
  return command
    .argument('[id...]', 'queue ids')
    .option('--direction <way>', 'inbound or outbound')
    .option('--destination <name>', 'a domain, an MX host, or "local"')
    .option('--sender <address>', 'an address, a domain, or "<>" for bounces')
    .option('--state <states>', QUEUE_STATES.join(', '))
    .option('--older-than <age>', 'such as 30m, 4h or 2d')
    .option('--newer-than <age>', 'the same');
}

function queryOf(
  ids: string[],
  { direction, destination, sender, state, olderThan, newerThan }: QueueQuery,
): QueueQuery {
  return { ids: ids.length > 0 ? ids : undefined, direction, destination, sender, state, olderThan, newerThan };
}

function printResult(action: QueueAction, result: ActionResult, { dryRun }: ActionFlags): void {
  const { messages, recipients, unbounceable, queueIds } = result;
  const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;
  if (dryRun) for (const queueId of queueIds) print(queueId);
  const verb = dryRun ? `Would ${action}` : ACTIONS[action].done;
  print(`${verb} ${counted(messages, 'message')} for ${counted(recipients, 'recipient')}.`);
  if (unbounceable === 0) return;
  print(`Left ${counted(unbounceable, 'message')} whose sender may be forged. Use \`postern queue remove\`.`);
}

function printMessage({ queueId, direction, from, acceptedAt, size, messageId, recipients }: MessageView): void {
  const printFacts = (indent: string, facts: Record<string, string | number | null>) => {
    for (const [name, value] of Object.entries(facts)) {
      const lines = value === null ? [] : String(value).split('\n');
      for (const [index, line] of lines.entries()) print(`${indent}${(index === 0 ? name : '').padEnd(12)}${line}`);
    }
  };
  printFacts('', {
    Id: `${queueId} (${direction})`,
    From: `<${from}>`,
    Accepted: acceptedAt,
    Size: formatSize(size),
    'Message-ID': messageId && `<${messageId}>`,
  });
  for (const { address, state, attempts, lastTryAt, nextTryAt, host, tls, reply, holdReason } of recipients) {
    print('');
    print(address);
    printFacts('  ', {
      State: state,
      Reason: holdReason,
      Attempts: attempts,
      'Last try': lastTryAt,
      Host: host,
      TLS: host && (tls ?? 'none'),
      Reply: reply,
      'Next try': nextTryAt,
    });
  }
}
