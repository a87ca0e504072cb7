/** Compares the ledger with what users and the remote server really have, as any client would see it. */
import type { RemoteMx } from '@postern/testkit';
import { connectImap } from '../clients/imap.ts';
import { connectJmap } from '../clients/jmap.ts';
import { ZONES } from './cluster.ts';
import { type Ledger, type Message, numberOf, REMOTE_ADDRESS, USERS } from './ledger.ts';
import { until } from './shell.ts';
import { nextReader, readerIn, type Syncer } from './syncer.ts';

const PAGE = 500;

export interface Findings {
  lost: Message[];
  duplicated: Message[];
  /** A sender that dies between the remote's 250 and its own commit must send again (RFC 1047). */
  repeatedToRemote: Message[];
}

/** Reads every byte of every mailbox. A message that has changed, or cannot be read, is lost. */
export async function checkMail(ledger: Ledger, remote: RemoteMx): Promise<Findings> {
  const copies = new Map<string, number>();
  function count(place: string, text: string): void {
    const key = `${place} ${numberOf(text)}`;
    copies.set(key, (copies.get(key) ?? 0) + 1);
  }
  for (const { raw } of remote.messages) count(REMOTE_ADDRESS, raw.toString('latin1'));
  await Promise.all(
    USERS.map(async (user) => {
      for (const mailbox of ['INBOX', 'Archive', 'Junk', 'Sent']) {
        for await (const text of read(user, mailbox, ledger)) count(mailbox === 'Sent' ? `Sent ${user}` : user, text);
      }
    }),
  );

  const findings: Findings = { lost: [], duplicated: [], repeatedToRemote: [] };
  for (const message of ledger.messages) {
    const { number, from, to, isAcknowledged } = message;
    for (const place of USERS.includes(from) ? [to, `Sent ${from}`] : [to]) {
      const found = copies.get(`${place} ${number}`) ?? 0;
      copies.delete(`${place} ${number}`);
      if (found === 0 && isAcknowledged && findings.lost.at(-1) !== message) findings.lost.push(message);
      if (found > 1) findings[place === REMOTE_ADDRESS ? 'repeatedToRemote' : 'duplicated'].push(message);
    }
  }
  for (const key of copies.keys()) ledger.complaints.push(`A copy that nobody sent there: ${key}`);
  return findings;
}

async function* read(user: string, mailbox: string, { complaints }: Ledger): AsyncGenerator<string> {
  const open = async () => {
    const imap = await connectImap(nextReader(2993), user);
    return { imap, size: Number(/(\d+) EXISTS/.exec(await imap.command(`EXAMINE ${mailbox}`))?.[1]) };
  };
  let session = await until(`${mailbox} of ${user}`, open);
  for (let first = 1, tries = 0; first <= session.size;) {
    const range = `${first}:${Math.min(first + PAGE - 1, session.size)}`;
    try {
      const response = await session.imap.command(`FETCH ${range} BODY.PEEK[]`);
      for (const { 0: opening, 1: length, index } of response.matchAll(/BODY\[\] \{(\d+)\}\r\n/g)) {
        yield response.slice(index + opening.length, index + opening.length + Number(length));
      }
    } catch (error) {
      session.imap[Symbol.dispose]();
      session = await until(`${mailbox} of ${user}`, open);
      if (++tries < 4) continue;
      complaints.push(`${range} in ${mailbox} of ${user} cannot be read: ${String(error)}`);
    }
    [first, tries] = [first + PAGE, 0];
  }
  session.imap[Symbol.dispose]();
}

/** Says, for each client that does not end equal to the server, how it differs. */
export async function checkClients(syncers: Syncer[]): Promise<string[]> {
  const reports = syncers.map(async (syncer) => {
    const { name, copy, anomalies } = syncer;
    await until(`the ${name} to sync`, () => anomalies.length > 0 || syncer.sync().then(() => true));
    const fresh = await until(`a listing for the ${name}`, () => syncer.fetchAfresh());
    const differing = [...new Set([...copy.keys(), ...fresh.keys()])].filter((id) => copy.get(id) !== fresh.get(id));
    const faults = [...anomalies, ...differing.map((id) => `${id} is "${copy.get(id)}", not "${fresh.get(id)}"`)];
    return faults.length === 0 ? [] : `The ${name}: ${faults[0]} (and ${faults.length - 1} more)`;
  });
  return (await Promise.all(reports)).flat();
}

/** While mail flows, every reader must tell of it, whatever has become of the connection on which it first listened. */
export async function checkPush(): Promise<void> {
  const checks = ZONES.map(async (zone) => {
    using streams = new DisposableStack();
    let events = 0;
    for (const user of USERS) {
      const listen = async () => (await connectJmap(readerIn(zone, 8080), user)).listen(() => events++);
      streams.use(await until(`a stream from zone ${zone}`, listen));
    }
    // Each stream may open with the present state.
    await until(`push from zone ${zone}`, () => events > USERS.length);
  });
  await Promise.all(checks);
}
