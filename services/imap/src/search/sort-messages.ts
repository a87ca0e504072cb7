/** RFC 5256 §3, SORT. */
import type { Entry } from '@postern/mailstore';
import { lastHeader, unicodeCasemap, writtenAddresses } from '@postern/mime';
import { splitAddress } from '../fetch/envelope.ts';
import type { Message } from '../mailboxes/selection.ts';
import type { Session } from '../session.ts';
import type { SortKey } from '../syntax/search.ts';
import { parseEach } from './parse-each.ts';
import { loadSummaries } from './summaries.ts';

type Value = string | number;

const SUMMARY_FIELDS = { DATE: 'sentAt', FROM: 'from', SUBJECT: 'subject' } as const;
const firstRecipients = new WeakMap<Entry, Record<'TO' | 'CC', string>>();

/** `messages` are in order of sequence number, which settles ties. */
export async function sortMessages(session: Session, messages: Message[], order: SortKey[]): Promise<Message[]> {
  const getters: ((entry: Entry) => Value)[] = [];
  for (const { field } of order) getters.push(await getterFor(session, messages, field));

  const rows = messages.map((message) => ({ message, values: getters.map((get) => get(message.entry)) }));
  rows.sort((a, b) => {
    for (let index = 0; index < order.length; index++) {
      const difference = compare(a.values[index] ?? 0, b.values[index] ?? 0);
      if (difference !== 0) return order[index]?.isReversed ? -difference : difference;
    }
    return 0;
  });
  return rows.map(({ message }) => message);
}

async function getterFor(session: Session, messages: Message[], field: SortKey['field']) {
  if (field === 'ARRIVAL') return ({ receivedAt }: Entry) => Math.floor(receivedAt / 1000);
  if (field === 'SIZE') return ({ size }: Entry) => size;
  if (field === 'TO' || field === 'CC') {
    await readRecipients(session, messages);
    return (entry: Entry) => firstRecipients.get(entry)?.[field] ?? '';
  }
  const summaryOf = await loadSummaries(
    session.selected.view,
    messages.map(({ entry }) => entry),
  );
  return (entry: Entry) => summaryOf(entry)[SUMMARY_FIELDS[field]];
}

/** These come from the header, since a list that opens with a group sorts by the group's name. */
function readRecipients(session: Session, messages: Message[]): Promise<void> {
  const unread = messages.filter(({ entry }) => !firstRecipients.has(entry));
  return parseEach(session, unread, ({ entry }, { headers }) => {
    const first = (key: string) => {
      const [group] = writtenAddresses(lastHeader(headers, key)?.value ?? '');
      return unicodeCasemap(group?.name ?? splitAddress(group?.addresses[0]?.email ?? '')[0]);
    };
    firstRecipients.set(entry, { TO: first('to'), CC: first('cc') });
  });
}

function compare(a: Value, b: Value): number {
  return Number(a > b) - Number(a < b);
}
