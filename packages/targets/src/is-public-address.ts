/** Tells addresses on the Internet from those that reach this machine or its networks (RFC 6890 and its registries). */
import { BlockList, isIP } from 'node:net';

const SPECIAL_IPV4 = [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '168.63.129.16/32', // Azure's host agent, which has a public number.
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.0.0.0/24',
  '192.0.2.0/24',
  '192.88.99.0/24',
  '192.168.0.0/16',
  '198.18.0.0/15',
  '198.51.100.0/24',
  '203.0.113.0/24',
  '224.0.0.0/3',
];

/** NAT64 (RFC 6052) carries an IPv4 address in its last 32 bits, and is as public as that is. */
const NAT64 = '64:ff9b::';

const specialIpv4 = listOf(SPECIAL_IPV4);
const globalIpv6 = listOf(['2000::/3', `${NAT64}/96`]);
const specialIpv6 = listOf([
  '2001::/23',
  '2001:db8::/32',
  '2002::/16',
  '3fff::/20',
  ...SPECIAL_IPV4.map((network) => NAT64 + network.replace(/\d+$/, (bits) => String(96 + Number(bits)))),
]);

/** False for anything that is not an IP address, and for IPv4 addresses in IPv6 form. */
export function isPublicAddress(address: string): boolean {
  if (isIP(address) === 4) return !specialIpv4.check(address, 'ipv4');
  if (isIP(address) !== 6 || address.includes('%')) return false;
  return globalIpv6.check(address, 'ipv6') && !specialIpv6.check(address, 'ipv6');
}

function listOf(networks: string[]): BlockList {
  const list = new BlockList();
  for (const network of networks) {
    const [address = '', bits] = network.split('/');
    list.addSubnet(address, Number(bits), isIP(address) === 4 ? 'ipv4' : 'ipv6');
  }
  return list;
}
