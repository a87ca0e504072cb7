/** Every command that opens the stores is entered in the audit log, unless it is known only to look. */
import { hostname, userInfo } from 'node:os';
import type { Directory } from '@postern/directory';
import type { Command } from 'commander';

const ONLY_LOOK = /^(list|show|status|stats|tail|top|trace|audit|doctor|dns|shares|reports|destinations|check|verify)$/;

let isAudited = true;

export function auditCommands(program: Command): void {
  program.hook('preAction', (_, command) => {
    isAudited = !ONLY_LOOK.test(command.name()) || command.opts().repair === true;
  });
}

/** Secrets come by standard input, or inside URLs, whose passwords the log leaves out. */
export function audited<T>({ audit }: Directory, work: () => Promise<T>): Promise<T> {
  if (!isAudited) return work();
  const words = process.argv.slice(2).map((word) => (/^\S+$/.test(word) ? word : JSON.stringify(word)));
  return audit.record(`${operator()} on ${hostname()}`, `postern ${words.join(' ')}`, work);
}

function operator(): string {
  try {
    const { username } = userInfo();
    return process.env.SUDO_USER ? `${process.env.SUDO_USER} as ${username}` : username;
  } catch {
    // A container may run under a number that has no name.
    return `uid ${process.getuid?.()}`;
  }
}
