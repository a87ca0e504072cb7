/** Counts what tomorrow's reports will say. Counts gather in memory, so mail never waits for them; a crash loses a few. */
import type { TlsOutcome } from '@postern/outbox';
import {
  type Database,
  DAY_MS,
  domainOf,
  type Log,
  repeat,
  rowsOf,
  type Running,
  type Schema,
  type Settings,
  shortHash,
} from '@postern/platform';
import type { Verdict } from '@postern/senderauth';

export const reportsSchema: Schema = {
  name: 'reports',
  steps: [
    `
    -- How often each outcome was seen for a domain on a UTC day, until that day's report is queued.
    create table report_tallies (
      day    int not null,  -- since 1970
      kind   text not null, -- dmarc or tls
      domain text not null,
      hash   bigint not null,
      facts  json not null,
      count  bigint not null,
      primary key (day, kind, domain, hash)
    );
    `,
  ],
};

export type DmarcFacts = Verdict & { ip: string; senderDomain: string };

const FLUSH_MS = 10_000;
const MAX_ROWS = 20_000;

interface Row {
  day: number;
  kind: 'dmarc' | 'tls';
  domain: string;
  hash: number;
  facts: object;
  count: number;
}

/** Does nothing unless POSTERN_SEND_REPORTS is on. */
export class Tally implements Running {
  readonly #database: Database;
  readonly #flushing: Running | undefined;
  #rows = new Map<number, Row>();

  constructor({ settings, database, log }: { settings: Pick<Settings, 'sendReports'>; database: Database; log: Log }) {
    this.#database = database;
    if (settings.sendReports) this.#flushing = repeat(log, 'saving report counts', FLUSH_MS, () => this.#flush());
  }

  /** Mail that is asked to come again is counted when it does. */
  dmarc(ip: string, sender: string, verdict: Verdict): void {
    if (
      !this.#flushing ||
      !verdict.published?.record.toLowerCase().includes('rua') ||
      verdict.disposition === 'try-later'
    )
      return;
    const facts: DmarcFacts = { ...verdict, ip, senderDomain: domainOf(sender) };
    this.#count('dmarc', verdict.published.domain, facts);
  }

  tls(outcome: TlsOutcome): void {
    if (this.#flushing) this.#count('tls', outcome.domain, outcome);
  }

  async close(): Promise<void> {
    await this.#flushing?.close();
    await this.#flush();
  }

  #count(kind: Row['kind'], domain: string, facts: object): void {
    const day = Math.floor(Date.now() / DAY_MS);
    const hash = shortHash(`${day} ${JSON.stringify(facts)}`);
    const row = this.#rows.get(hash);
    if (row) row.count++;
    else if (this.#rows.size < MAX_ROWS) this.#rows.set(hash, { day, kind, domain, hash, facts, count: 1 });
  }

  async #flush(): Promise<void> {
    const rows = [...this.#rows.values()].toSorted((a, b) => a.hash - b.hash);
    if (rows.length === 0) return;
    this.#rows = new Map();
    const sql = this.#database;
    await sql`
      insert into report_tallies select * from ${rowsOf(sql, 'report_tallies', rows)}
      on conflict (day, kind, domain, hash) do update set count = report_tallies.count + excluded.count`;
  }
}
