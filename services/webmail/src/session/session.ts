/** Who is signed in. */
import { create } from 'zustand';
import { messageOf, request, serverEvents } from '../server/http.ts';
import { connectJmap } from '../server/jmap.ts';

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
  registrationDomains: string[];
  failure?: string;
}

const NOBODY: User = { address: '', name: '', isAdmin: false };

export const useSession = create<Session>(() => ({ status: 'unknown', user: NOBODY, registrationDomains: [] }));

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
  await connectJmap();
  useSession.setState({ status: 'signedIn', user, registrationDomains });
}
