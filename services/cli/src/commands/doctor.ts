import type { Command } from 'commander';
import { type Format, JSON_OPTION, print, printJson } from '../output.ts';
import { withStores } from '../with-stores.ts';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check DNS, certificates, stores and disk, and say how to fix what is wrong')
    .option(...JSON_OPTION)
    .action(({ json }: Format) =>
      withStores(async (stores) => {
        const { examine } = await import('../examine.ts');
        const findings = await examine(stores);
        if (findings.some(({ level }) => level === 'error')) process.exitCode = 1;
        if (json) return printJson(findings);
        for (const { level, subject, advice } of findings) {
          print(`${level.padEnd(8)} ${subject}`);
          if (advice) print(`${''.padEnd(8)} ${advice}`);
        }
      }),
    );
}
