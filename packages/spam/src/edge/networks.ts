import ipaddr from 'ipaddr.js';

/** The two sizes by which a client is counted. One IPv6 customer has a whole /64. */
export interface Place {
  address: string;
  network: string;
}

export function placeOf(ip: string): Place {
  const parsed = ipaddr.process(ip);
  const prefix = (bits: number) => {
    const bytes = parsed.toByteArray().fill(0, bits / 8);
    return `${ipaddr.fromByteArray(bytes).toString()}/${bits}`;
  };
  return parsed.kind() === 'ipv4'
    ? { address: parsed.toString(), network: prefix(24) }
    : { address: prefix(64), network: prefix(48) };
}

/** The labels under which DNS lists an address (RFC 5782 §2.1 and §2.4). */
export function reversedLabels(ip: string): string {
  const bytes = ipaddr.process(ip).toByteArray();
  return (bytes.length === 4 ? bytes : Array.from(Buffer.from(bytes).toString('hex'))).toReversed().join('.');
}

export function isSameAddress(a: string, b: string): boolean {
  return ipaddr.process(a).toString() === ipaddr.process(b).toString();
}
