/** Turns a DNS response into the records that were asked for, and the time for which they hold. */
import * as packet from 'dns-packet';

/** One record of each type, in the shape that `node:dns` gives it. */
export interface Records {
  A: string;
  AAAA: string;
  CNAME: string;
  PTR: string;
  SRV: { port: number; name: string };
  /** The exchange of a null MX (RFC 7505) is the empty string. */
  MX: { priority: number; exchange: string };
  /** The character-strings of one record, which most protocols join. */
  TXT: string[];
  /** RFC 6698 section 2.1, with the data in hex. */
  TLSA: { usage: number; selector: number; matchingType: number; data: string };
}

export type RecordType = keyof Records;

/** Shared between callers through the cache, so never to be changed. */
export interface Answer<Type extends RecordType = RecordType> {
  /** False for NXDOMAIN. A name can exist and have no records of this type. */
  readonly nameExists: boolean;
  readonly records: readonly Records[Type][];
  /** Until when, by `Date.now()`, the answer and anything derived from it may be used. */
  readonly expiresAt: number;
  /** Set if the server says that it has validated the answer by DNSSEC. */
  readonly isAuthentic?: true;
}

export const NOERROR = 0;
export const NXDOMAIN = 3;
const MAX_TTL_SECONDS = 6 * 3600;
/** Short, so that a record published just after we missed it is soon seen. */
const MAX_NEGATIVE_TTL_SECONDS = 900;
const MAX_ALIASES = 16;

export function responseCode(response: packet.Packet): number {
  return (response.flags ?? 0) & 0xf;
}

export function readAnswer(response: packet.Packet, name: string, type: RecordType): Answer {
  const ownedBy = (owner: string) =>
    (response.answers ?? []).filter((record) => record.name.toLowerCase() === owner.toLowerCase());

  let ttl = MAX_TTL_SECONDS;
  let owned = ownedBy(name);
  for (let followed = 0; type !== 'CNAME' && followed < MAX_ALIASES; followed++) {
    const alias = owned.find((record) => record.type === 'CNAME');
    if (alias?.type !== 'CNAME') break;
    ttl = Math.min(ttl, alias.ttl ?? 0);
    owned = ownedBy(alias.data);
  }

  const records: Records[RecordType][] = [];
  for (const record of owned) {
    if (record.type === 'OPT' || record.type !== type) continue;
    records.push(...recordData(record));
    ttl = Math.min(ttl, record.ttl ?? 0);
  }
  if (records.length === 0) ttl = Math.min(ttl, negativeTtl(response));

  return {
    nameExists: responseCode(response) !== NXDOMAIN,
    records,
    expiresAt: Date.now() + ttl * 1000,
    ...(((response.flags ?? 0) & packet.AUTHENTIC_DATA) !== 0 && { isAuthentic: true }),
  };
}

function recordData(record: packet.Answer): Records[RecordType][] {
  if (record.type === 'TXT') return [[record.data].flat().map((piece) => piece.toString())];
  if (record.type === 'SRV') return [{ port: record.data.port, name: record.data.target }];
  if (record.type === 'TLSA') {
    const { usage, selector, matchingType, certificate } = record.data;
    return [{ usage, selector, matchingType, data: certificate.toString('hex') }];
  }
  if (record.type === 'MX') {
    const { preference = 0, exchange } = record.data;
    return [{ priority: preference, exchange: exchange === '.' ? '' : exchange }];
  }
  return 'data' in record && typeof record.data === 'string' ? [record.data] : [];
}

/** RFC 2308 section 5: a negative answer lives as long as its SOA says, and without one not at all. */
function negativeTtl(response: packet.Packet): number {
  const soa = response.authorities?.find((record) => record.type === 'SOA');
  if (soa?.type !== 'SOA') return 0;
  return Math.min(soa.ttl ?? 0, soa.data.minimum ?? 0, MAX_NEGATIVE_TTL_SECONDS);
}
