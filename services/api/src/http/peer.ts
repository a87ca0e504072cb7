/** Who is at the other end of a connection, before any header is believed. */
import type { IncomingMessage } from 'node:http';
import { networkTest } from '@postern/platform';

const FORWARDING_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-proto', 'x-forwarded-host', 'x-real-ip'];

/** A test for requests that come from one of these addresses or networks, and not from a proxy that runs there. */
export function directlyFrom(networks: string[]): (request: IncomingMessage) => boolean {
  const isListed = networkTest(networks);
  return ({ headers, socket: { remoteAddress = '' } }) =>
    FORWARDING_HEADERS.every((name) => headers[name] === undefined) && isListed(remoteAddress);
}
