/** Who is signed in, and whose mail is open. */
import { create } from 'zustand';
import { messageOf, request, serverEvents } from '../server/http.ts';
import { connectJmap } from '../server/jmap.ts';
import type { Account } from '../server/types.ts';

export interface User {
  address: string;
  name: string;
  isAdmin: boolean;
}

interface Greeting {
  user: User | null;
  /** Where anyone may make an account. */
  registrationDomains: string[];
}

interface Session {
  status: 'unknown' | 'signedOut' | 'signedIn';
  user: User;
  account: Account;
  /** The user's own, and those that are shared with them. */
  accounts: Account[];
  registrationDomains: string[];
  failure?: string;
}

const NOBODY: User = { address: '', name: '', isAdmin: false };

export const useSession = create<Session>(() => ({
  status: 'unknown',
  user: NOBODY,
  account: { id: '', name: '', isPersonal: true, isReadOnly: false },
  accounts: [],
  registrationDomains: [],
}));

// Mail and unsent drafts stay in memory, so the same user can sign in again and carry on.
serverEvents.addEventListener('signedOut', () => useSession.setState({ status: 'signedOut' }));

export async function resumeSession(): Promise<void> {
  try {
    await enter(await request<Greeting>('GET', '/webmail/session'));
  } catch (error) {
    useSession.setState({ failure: messageOf(error) });
  }
}

export async function signIn(credentials: { address: string; password: string; code?: string }): Promise<void> {
  await enter(await request<Greeting>('POST', '/webmail/session', credentials));
}

export async function register(details: Record<'local' | 'domain' | 'name' | 'password', string>): Promise<void> {
  await enter(await request<Greeting>('POST', '/webmail/registration', details));
}

export async function signOut(): Promise<void> {
  await request('DELETE', '/webmail/session');
  location.assign('/');
}

async function enter({ user, registrationDomains }: Greeting): Promise<void> {
  if (!user) return useSession.setState({ status: 'signedOut', registrationDomains });
  const before = useSession.getState().user;
  if (before !== NOBODY && before.address !== user.address) return location.assign('/');
  const { account, accounts } = await connectJmap();
  if (!account) return location.assign('/'); // It is no longer shared.
  useSession.setState({ status: 'signedIn', user, account, accounts, registrationDomains });
}
