import { BlockList, isIPv6 } from 'node:net';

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
