import { capabilities } from '../capabilities.ts';
import { command, type Completion } from '../command.ts';
import { No } from '../errors.ts';
import type { Session } from '../session.ts';

/** RFC 9051 §6.2.3. */
export const login = command({
  state: 'stranger',
  parse: (args) => ({ username: args.space().astring().toString(), password: args.space().astring().toString() }),
  run(session, { username, password }) {
    requirePrivacy(session);
    return logIn(session, username, password);
  },
});

export function requirePrivacy(session: Session): void {
  if (!session.maySendPassword) throw new No('PRIVACYREQUIRED', 'Logging in needs TLS. Use STARTTLS first.');
}

export async function logIn(session: Session, username: string, password: string): Promise<Completion> {
  const attempt = await session.gateway.directory.logins.withPassword(username, password, session.address);
  if (attempt.kind === 'wrong') throw new No('AUTHENTICATIONFAILED', 'The address or the password is wrong.');
  if (attempt.kind === 'throttled') {
    throw new No('UNAVAILABLE', `Too many failed logins. Try again in ${attempt.retryAfterSeconds} s.`);
  }
  session.login = attempt;
  return { code: capabilities(session) };
}
