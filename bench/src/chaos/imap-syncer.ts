import { connectImap, type ImapClient } from '../clients/imap.ts';
import { type Copy, nextReader, type Syncer } from './syncer.ts';

const ITEMS = '(FLAGS EMAILID)';

/** Follows the inbox by QRESYNC (RFC 7162), on a new connection each time, and archives mail. */
export class ImapSyncer implements Syncer {
  readonly name: string;
  readonly copy: Copy = new Map();
  readonly anomalies: string[] = [];
  readonly #user: string;
  #uidValidity: string | undefined;
  #modseq = 1;
  #newest: string | undefined;

  constructor(user: string) {
    this.name = `IMAP client of ${user}`;
    this.#user = user;
  }

  async sync(): Promise<void> {
    using imap = await connectImap(nextReader(2993), this.#user);
    const modseq = await this.#select(imap);
    const response = await imap.command(`UID FETCH 1:* ${ITEMS} (CHANGEDSINCE ${this.#modseq} VANISHED)`);
    this.#newest = enter(this.copy, response) ?? this.#newest;
    this.#modseq = modseq;
  }

  async touch(): Promise<void> {
    if (this.#newest === undefined || !this.copy.has(this.#newest)) return;
    using imap = await connectImap(nextReader(2993), this.#user);
    await this.#select(imap);
    await imap.command(`UID MOVE ${this.#newest} Archive`);
  }

  async fetchAfresh(): Promise<Copy> {
    using imap = await connectImap(nextReader(2993), this.#user);
    await this.#select(imap);
    const fresh: Copy = new Map();
    enter(fresh, await imap.command(`UID FETCH 1:* ${ITEMS}`));
    return fresh;
  }

  /** Resolves with the mailbox's highest modseq. */
  async #select(imap: ImapClient): Promise<number> {
    await imap.command('ENABLE QRESYNC');
    const response = await imap.command('SELECT INBOX');
    const uidValidity = /UIDVALIDITY (\d+)/.exec(response)?.[1];
    const modseq = Number(/HIGHESTMODSEQ (\d+)/.exec(response)?.[1]);
    if ((this.#uidValidity ??= uidValidity) !== uidValidity) this.anomalies.push('UIDVALIDITY changed');
    if (modseq < this.#modseq) this.anomalies.push(`HIGHESTMODSEQ went back from ${this.#modseq} to ${modseq}`);
    return modseq;
  }
}

/** Returns the last UID that the response describes. */
function enter(copy: Copy, response: string): string | undefined {
  let uid: string | undefined;
  for (const line of response.split('\r\n')) {
    const vanished = /^\* VANISHED (?:\(EARLIER\) )?(.*)/.exec(line)?.[1];
    for (const range of vanished?.split(',') ?? []) {
      const [first = 0, last = first] = range.split(':').map(Number);
      for (let gone = first; gone <= last; gone++) copy.delete(String(gone));
    }
    const emailId = /^\* \d+ FETCH .*EMAILID \((.*?)\)/.exec(line)?.[1];
    if (emailId === undefined) continue;
    uid = /UID (\d+)/.exec(line)?.[1] ?? '';
    const flags = /FLAGS \((.*?)\)/.exec(line)?.[1]?.split(' ') ?? [];
    copy.set(uid, [emailId, ...flags.filter((flag) => flag && flag !== '\\Recent').sort()].join(' '));
  }
  return uid;
}
