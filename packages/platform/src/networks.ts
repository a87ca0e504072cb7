import { BlockList, isIPv6 } from 'node:net';
import ipaddr from 'ipaddr.js';

export const LOOPBACK = ['127.0.0.0/8', '::1'];

/** A test for whether an IP address is one of these addresses, or in one of these networks. */
export function networkTest(networks: string[]): (ip: string) => boolean {
  if (networks.length === 0) return () => false;
  const listed = new BlockList();
  for (const network of networks) {
    const [address = '', bits] = network.split('/');
    if (bits === undefined) listed.addAddress(address, familyOf(address));
    else listed.addSubnet(address, Number(bits), familyOf(address));
  }
  return (ip) => listed.check(ip, familyOf(ip));
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIPv6(address) ? 'ipv6' : 'ipv4';
}

/** The two sizes by which a client is counted. One IPv6 customer has a whole /64. */
export interface Place {
  address: string;
  network: string;
}

/** Unmaps IPv4, and drops the interface of a link-local address, whose name the library may refuse. */
export function parseIp(ip: string): ipaddr.IPv4 | ipaddr.IPv6 {
  return ipaddr.process(ip.replace(/%.*/s, ''));
}

export function placeOf(ip: string): Place {
  const parsed = parseIp(ip);
  const prefix = (bits: number) => {
    const bytes = parsed.toByteArray().fill(0, bits / 8);
    return `${ipaddr.fromByteArray(bytes).toString()}/${bits}`;
  };
  return parsed.kind() === 'ipv4'
    ? { address: parsed.toString(), network: prefix(24) }
    : { address: prefix(64), network: prefix(48) };
}

/** The name under which a caller's tries are counted, so that an IPv6 client cannot take a new address for each. */
export function countedClient(caller: string): string {
  return isIPv6(caller) ? placeOf(caller).address : caller;
}
