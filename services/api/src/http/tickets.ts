import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Identified } from '@postern/directory';
import type { MasterKey } from '@postern/platform';

/**
 * Signed stand-ins for a login, for where a browser cannot send a header. A ticket serves one purpose, is good on every
 * node, and ends when it expires or when the password or token that it was issued under does.
 */
export class Tickets {
  readonly #key: Buffer;

  constructor(masterKey: MasterKey) {
    this.#key = masterKey.derive('api tickets');
  }

  /** The result is safe in a URL. */
  issue(purpose: string, { account, credential }: Identified, expiresAt: number): string {
    return this.#signed(purpose, `${account.id}.${credential}.${expiresAt}`);
  }

  /** Null if the ticket is forged, for another purpose or expired. Whether its credential stands is still to be asked. */
  read(purpose: string, ticket: string): { accountId: number; credential: string } | null {
    const [accountId, credential = '', expiresAt] = ticket.split('.');
    const given = Buffer.from(ticket);
    const expected = Buffer.from(this.#signed(purpose, `${accountId}.${credential}.${expiresAt}`));
    const isOurs = given.length === expected.length && timingSafeEqual(given, expected);
    return isOurs && Number(expiresAt) > Date.now() ? { accountId: Number(accountId), credential } : null;
  }

  #signed(purpose: string, claim: string): string {
    return `${claim}.${createHmac('sha256', this.#key).update(`${claim} ${purpose}`).digest('base64url')}`;
  }
}
