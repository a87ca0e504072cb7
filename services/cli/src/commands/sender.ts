import { type Command, InvalidArgumentError } from 'commander';
import { type Format, JSON_OPTION, print, printJson } from '../output.ts';
import { withStores } from '../with-stores.ts';

type Limit = number | 'default';

export function addSenderCommands(program: Command): void {
  const sender = program.command('sender').description("a user's sending limits and hold");

  sender
    .command('show <address>')
    .option(...JSON_OPTION)
    .action((address: string, { json }: Format) =>
      withStores(async ({ directory, outbox }) => {
        const { hourCount, dayCount, hourlyLimit, dailyLimit, holdReason } = await outbox.sender(
          await directory.accounts.get(address),
        );
        if (json) return printJson({ address, hourCount, hourlyLimit, dayCount, dailyLimit, holdReason });
        const of = (limit: number) => (Number.isFinite(limit) ? ` of ${limit}` : '');
        print(`Outside recipients: ${hourCount}${of(hourlyLimit)} this hour, ${dayCount}${of(dailyLimit)} today.`);
        if (holdReason !== null) print(`Held: ${holdReason}`);
      }),
    );

  sender
    .command('limit <address>')
    .description('how many recipients in other domains the user may write to')
    .option('--hourly <count>', 'a number, or "default"', limitArgument)
    .option('--daily <count>', 'a number, or "default"', limitArgument)
    .action((address: string, { hourly, daily }: { hourly?: Limit; daily?: Limit }) =>
      withStores(async ({ directory, outbox }) => {
        const limits = { hourly: hourly === 'default' ? null : hourly, daily: daily === 'default' ? null : daily };
        await outbox.setLimits(await directory.accounts.get(address), limits);
        print(`Set the limits of ${address}.`);
      }),
    );

  sender
    .command('hold <address>')
    .description("hold the user's queued mail, and all that they send to other domains")
    .option('--reason <text>', 'shown in the queue', 'The sender is held by the operator.')
    .action((address: string, { reason }: { reason: string }) =>
      withStores(async ({ directory, outbox }) => {
        const count = await outbox.holdAccount(await directory.accounts.get(address), reason);
        print(`Holding ${address}. Queued messages held: ${count}.`);
      }),
    );

  sender
    .command('release <address>')
    .description('end the hold, and send the mail that it kept; remove any that is spam first')
    .option('--keep-held', 'leave the mail that is already queued held')
    .action((address: string, { keepHeld }: { keepHeld?: boolean }) =>
      withStores(async ({ directory, outbox }) => {
        const count = await outbox.releaseAccount(await directory.accounts.get(address), { queued: !keepHeld });
        print(
          `${address} may send again. Queued messages released: ${count}. For any others, see \`postern queue release\`.`,
        );
      }),
    );
}

function limitArgument(value: string): Limit {
  if (value === 'default') return value;
  if (/^\d{1,9}$/.test(value)) return Number(value);
  throw new InvalidArgumentError('Use a whole number, or "default".');
}
