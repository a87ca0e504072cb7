import { canonicalAddress } from '@postern/platform';
import { command } from '../command.ts';
import { Bad, No } from '../errors.ts';
import type { Session } from '../session.ts';
import { readAnswer } from '../wire/read-command.ts';
import { logIn, requirePrivacy } from './login.ts';

const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;

/** RFC 9051 §6.2.2 and RFC 4959, with PLAIN (RFC 4616) and LOGIN. */
export const authenticate = command({
  state: 'stranger',
  parse: (args) => ({ mechanism: args.space().word(), initial: args.more() ? args.atom() : undefined }),
  async run(session, { mechanism, initial }) {
    if (mechanism !== 'PLAIN' && mechanism !== 'LOGIN') throw new No('CANNOT', 'The mechanisms are PLAIN and LOGIN.');
    requirePrivacy(session);
    const first =
      initial === undefined ? await ask(session, mechanism === 'LOGIN' ? 'Username:' : '') : decode(initial);
    if (mechanism === 'LOGIN') return logIn(session, first, await ask(session, 'Password:'));

    const [actingAs, username = '', password, extra] = first.split('\0');
    if (password === undefined || extra !== undefined) throw new No('AUTHENTICATIONFAILED', 'PLAIN has three fields.');
    if (actingAs && canonicalAddress(actingAs) !== canonicalAddress(username)) {
      throw new No('AUTHORIZATIONFAILED', 'You can log in only as yourself. Shared accounts are under Other Users.');
    }
    return logIn(session, username, password);
  },
});

async function ask(session: Session, challenge: string): Promise<string> {
  session.channel.write(`+ ${btoa(challenge)}\r\n`);
  session.isBusy = false;
  const answer = await readAnswer(session.channel);
  if (answer === '*') throw new Bad('Cancelled.');
  return decode(answer);
}

function decode(digits: string): string {
  if (!BASE64.test(digits)) throw new Bad('The response is not base64.');
  return Buffer.from(digits, 'base64').toString();
}
