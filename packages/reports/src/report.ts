/** One day's counts for one domain, and who is telling. */
export interface Period<Facts> {
  id: string;
  /** Our host name, and the address that the report comes from. */
  submitter: string;
  contact: string;
  domain: string;
  /** Seconds since 1970, both included. */
  begin: number;
  end: number;
  rows: { facts: Facts; count: number }[];
}

export interface Report {
  /** `mailto:` and `https:` addresses. */
  destinations: URL[];
  text: string;
  extension: 'xml' | 'json';
}

const MAX_DESTINATIONS = 5;

/** The tags of a DMARC or TLS-RPT record. */
export function parseTags(record: string): Map<string, string> {
  const pairs = record.split(';').map((tag) => /^\s*(\w+)\s*=(.*)$/s.exec(tag) ?? []);
  return new Map(pairs.map(([, name = '', value = '']) => [name.toLowerCase(), value.trim()]));
}

/** Without RFC 7489's size limits, such as `!10m`, which RFC 9989 dropped. */
export function destinationsOf(record: string): URL[] {
  const uris = parseTags(record).get('rua')?.split(',') ?? [];
  return uris.flatMap((uri) => URL.parse(uri.trim().replace(/!.*$/, '')) ?? []).slice(0, MAX_DESTINATIONS);
}

export function mailboxOf({ pathname }: URL): string {
  return new URLSearchParams(`to=${pathname.replaceAll('+', '%2B')}`).get('to') ?? '';
}
