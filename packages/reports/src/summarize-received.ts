import type { Account, Directory } from '@postern/directory';
import { type Mailstore, queryEmails } from '@postern/mailstore';
import { decodeBody, leaves, parseMessage } from '@postern/mime';
import { readReport, type ReceivedReport, type ReportLine } from './read-report.ts';

const PAGE = 1000;

export interface ReceivedSummary {
  reports: number;
  /** The subjects of mail that says it is a report, and is not one that can be read. */
  unreadable: string[];
  /** One for each kind, domain and source, the most failures first. */
  lines: ReportLine[];
}

interface Parts {
  directory: Directory;
  mailstore: Mailstore;
}

/** Adds up the reports that have reached the postmasters since a time. They stay in the mailbox, and nothing else is kept. */
export async function summarizeReceived(parts: Parts, since: number): Promise<ReceivedSummary> {
  const reports = new Map<string, ReceivedReport>();
  const unreadable: string[] = [];
  for (const account of await postmasters(parts)) {
    for await (const { subject, raw } of reportMail(parts, account, since)) {
      const found = await Promise.allSettled(
        leaves(parseMessage(raw)).map(async (part) => readReport(decodeBody(part))),
      );
      const read = found.flatMap((attempt) => (attempt.status === 'fulfilled' ? attempt.value : []));
      for (const report of read) reports.set(report.key, report);
      if (read.length === 0) unreadable.push(subject);
    }
  }
  const all = [...reports.values()].flatMap(({ lines }) => lines);
  const groups = Map.groupBy(all, ({ kind, domain, source }) => JSON.stringify([kind, domain, source]));
  const lines = [...groups.values()].map((group) => group.reduce(addLines));
  return {
    reports: reports.size,
    unreadable,
    lines: lines.toSorted((a, b) => b.failed - a.failed || b.passed - a.passed),
  };
}

async function postmasters({ directory }: Parts): Promise<Account[]> {
  const accounts = new Map<number, Account>();
  for (const { name } of await directory.domains.list()) {
    const found = await directory.resolveRecipient(`postmaster@${name}`);
    if (found.kind === 'local') for (const account of found.accounts) accounts.set(account.id, account);
  }
  return [...accounts.values()];
}

async function* reportMail(
  { mailstore }: Parts,
  account: Account,
  since: number,
): AsyncGenerator<{ subject: string; raw: Buffer }> {
  const reader = mailstore.reader(account);
  const filter = { kind: 'not', operand: { kind: 'receivedBefore', time: since } } as const;
  for (let position = 0; ; position += PAGE) {
    const page = await queryEmails(reader, {
      filter,
      sort: [],
      collapseThreads: false,
      position,
      limit: PAGE,
      needsTotal: false,
    });
    if (!page?.emails.length) return;
    for (const email of await reader.emails(page.emails.map(({ key }) => key))) {
      const { subject = '' } = email.summary;
      if (!/report domain:/i.test(subject)) continue;
      for (const raw of await reader.readMessages([email])) yield { subject, raw };
    }
  }
}

function addLines(a: ReportLine, b: ReportLine): ReportLine {
  return {
    ...a,
    passed: a.passed + b.passed,
    failed: a.failed + b.failed,
    notes: [...new Set([...a.notes, ...b.notes])],
  };
}
