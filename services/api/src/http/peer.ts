/** Who is at the other end of a connection, before any header is believed. */
import type { IncomingMessage } from 'node:http';
import { BlockList, isIPv6 } from 'node:net';

const FORWARDING_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-proto', 'x-forwarded-host', 'x-real-ip'];

export const LOOPBACK = ['127.0.0.0/8', '::1'];

/** A test for requests that come from one of these addresses or networks, and not from a proxy that runs there. */
export function directlyFrom(networks: string[]): (request: IncomingMessage) => boolean {
  const listed = new BlockList();
  for (const network of networks) {
    const [address = '', bits] = network.split('/');
    if (bits === undefined) listed.addAddress(address, familyOf(address));
    else listed.addSubnet(address, Number(bits), familyOf(address));
  }
  return ({ headers, socket: { remoteAddress = '' } }) =>
    FORWARDING_HEADERS.every((name) => headers[name] === undefined) &&
    listed.check(remoteAddress, familyOf(remoteAddress));
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIPv6(address) ? 'ipv6' : 'ipv4';
}
