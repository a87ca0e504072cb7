import { isOutage, PosternError } from '@postern/platform';
import { Command } from 'commander';
import { auditCommands } from './audited.ts';
import { addAliasCommands } from './commands/alias.ts';
import { addAuditCommand } from './commands/audit.ts';
import { addBackupCommands } from './commands/backup.ts';
import { addBanCommands } from './commands/ban.ts';
import { addDatabaseCommands } from './commands/database.ts';
import { addDkimCommands } from './commands/dkim.ts';
import { addDoctorCommand } from './commands/doctor.ts';
import { addDomainCommands } from './commands/domain.ts';
import { addGcCommand } from './commands/gc.ts';
import { addKeyCommands } from './commands/key.ts';
import { addQueueCommands } from './commands/queue.ts';
import { addReindexCommand } from './commands/reindex.ts';
import { addReportsCommand } from './commands/reports.ts';
import { addRouteCommands } from './commands/route.ts';
import { addSenderCommands } from './commands/sender.ts';
import { addServeCommand } from './commands/serve.ts';
import { addShardCommands } from './commands/shard.ts';
import { addSpamCommands } from './commands/spam.ts';
import { addStoreCommands } from './commands/store.ts';
import { addTokenCommands } from './commands/token.ts';
import { addTraceCommand } from './commands/trace.ts';
import { addTransferCommands } from './commands/transfer.ts';
import { addUserCommands } from './commands/user.ts';
import { addVerifyCommand } from './commands/verify.ts';

const COMMANDS = [
  addServeCommand,
  addDomainCommands,
  addUserCommands,
  addAliasCommands,
  addTokenCommands,
  addQueueCommands,
  addTraceCommand,
  addSenderCommands,
  addDkimCommands,
  addRouteCommands,
  addSpamCommands,
  addBanCommands,
  addVerifyCommand,
  addDoctorCommand,
  addReportsCommand,
  addReindexCommand,
  addTransferCommands,
  addAuditCommand,
  addBackupCommands,
  addDatabaseCommands,
  addGcCommand,
  addKeyCommands,
  addStoreCommands,
  addShardCommands,
];

const program = new Command('postern').description('An SMTP-first mail server with a JMAP API').showHelpAfterError();
for (const add of COMMANDS) add(program);
auditCommands(program);

// A reader that goes away, as `head` does, is no reason to crash.
process.stdout.on('error', () => {});
process.stderr.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  const isExplained = error instanceof PosternError || (error instanceof Error && isOutage(error));
  console.error(isExplained ? error.message : error);
  process.exitCode = 1;
}
// Output to a pipe may still be buffered, and a store that is down may still hold a socket open.
process.stdout.write('', () => process.exit());
