import { openQueue, verifyStores } from '@postern/stores';
import type { Command } from 'commander';
import { type Format, JSON_OPTION, print, printJson } from '../output.ts';
import { withMail } from '../with-stores.ts';

export function addVerifyCommand(program: Command): void {
  program
    .command('verify')
    .description('check that no accepted message is lost, and that counts, quotas and blob references are right')
    .option('--repair', 'first replace all counts and quota usage with recomputed ones')
    .option(...JSON_OPTION)
    .action(({ json, repair }: Format & { repair?: boolean }) =>
      withMail(async (stores) => {
        const accounts = await stores.directory.accounts.list();
        if (repair) for (const account of accounts) await stores.mailstore.recount(account);

        const queue = await openQueue(stores);
        const verification = await verifyStores(stores, queue).finally(() => queue.close());
        const addresses = new Map(accounts.map(({ id, address }) => [id, address]));
        const faults = verification.faults.map((fault) => ({ ...fault, user: addresses.get(fault.accountId ?? 0) }));
        if (faults.length > 0) process.exitCode = 1;
        if (json)
          return printJson({
            ok: faults.length === 0,
            accounts: accounts.length,
            accepted: verification.accepted,
            faults,
          });

        for (const { user, problem } of faults) print(user ? `${user}: ${problem}` : problem);
        print(
          `Checked ${accounts.length} accounts and ${verification.accepted} accepted messages: ${faults.length || 'no'} faults.`,
        );
      }),
    );
}
