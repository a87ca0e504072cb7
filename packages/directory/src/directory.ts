import type { Database, Settings } from '@postern/platform';
import { Accounts } from './accounts.ts';
import { Aliases } from './aliases.ts';
import { Audit } from './audit.ts';
import { BrowserSessions } from './browser-sessions.ts';
import { DirectoryContext } from './context.ts';
import { Domains } from './domains.ts';
import { Logins } from './logins.ts';
import { recipientResolver } from './resolve-recipient.ts';
import { Shares } from './shares.ts';
import { SecondFactors } from './second-factors.ts';
import { Tokens } from './tokens.ts';

export type Directory = Awaited<ReturnType<typeof openDirectory>>;

/** Who exists, who gets which mail, and who may log in. */
export async function openDirectory(database: Database, settings: Settings) {
  const context = new DirectoryContext(database, settings);
  await context.watch();
  return {
    domains: new Domains(context),
    accounts: new Accounts(context),
    aliases: new Aliases(context),
    shares: new Shares(context),
    tokens: new Tokens(context),
    audit: new Audit(database),
    logins: new Logins(context),
    browserSessions: new BrowserSessions(context),
    secondFactors: new SecondFactors(context),
    resolveRecipient: recipientResolver(context),
    /** For long-lived connections, which must end when their credentials do. */
    onChange: (listener: () => void) => context.onChange(listener),
  };
}
