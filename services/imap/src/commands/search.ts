import { type Call, command } from '../command.ts';
import { idOf, type Message } from '../mailboxes/selection.ts';
import { findMessages } from '../search/find-messages.ts';
import type { Session } from '../session.ts';
import { type Criteria, parseSearch, type SearchKey, type SearchReturn } from '../syntax/search.ts';
import { formatSet, orderRanges } from '../syntax/sequence-set.ts';

/** RFC 9051 §6.4.4, RFC 4731, RFC 5182, RFC 7162 §3.1.5. */
export const search = command({
  state: 'selected',
  takesUids: true,
  holdsExpunges: true,
  parse: parseSearch,
  async run(session, { returns, ...criteria }, call) {
    if (criteria.hasModseq) session.useCondstore();
    const found = await findMessages(session, criteria.key).catch((error: unknown) => {
      if (returns?.includes('SAVE')) session.selected.saved = [];
      throw error;
    });
    if (returns || session.isRev2) answerExtended(session, found, returns?.length ? returns : ['ALL'], criteria, call);
    else session.untagged(formatResult('SEARCH', found, criteria, call));
    // RFC 5530 §3: they are left out of the result, though the client has not yet heard that they are gone.
    return {
      code: session.selected.hasExpunges ? 'EXPUNGEISSUED' : undefined,
      holdsExpunges: namesNumbers(criteria.key),
    };
  },
});

/** RFC 7162 §3.2.10.2. */
function namesNumbers(key: SearchKey): boolean {
  if ('keys' in key) return key.keys.some(namesNumbers);
  return key.kind === 'not' ? namesNumbers(key.key) : key.kind === 'sequence' && key.set !== 'saved';
}

export function formatResult(name: string, found: Message[], { hasModseq }: Criteria, { byUid }: Call): string {
  if (found.length === 0) return name;
  const ids = found.map((message) => idOf(message, byUid)).join(' ');
  return hasModseq ? `${name} ${ids} (MODSEQ ${highestModseq(found)})` : `${name} ${ids}`;
}

function answerExtended(
  session: Session,
  found: Message[],
  returns: SearchReturn[],
  { hasModseq }: Criteria,
  call: Call,
): void {
  const min = returns.includes('MIN') ? found.slice(0, 1) : [];
  const max = returns.includes('MAX') ? found.slice(-1) : [];
  const isAboutEnds = min.length + max.length > 0 && !returns.includes('ALL') && !returns.includes('COUNT');
  const concerned = isAboutEnds ? [...min, ...max] : found;

  if (returns.includes('SAVE'))
    session.selected.saved = orderRanges(
      concerned.map(({ entry }) => [entry.uid, entry.uid]),
      0,
    );
  if (returns.every((option) => option === 'SAVE')) return;

  const words = [`ESEARCH (TAG "${call.tag}")`];
  if (call.byUid) words.push('UID');
  for (const [name, messages] of Object.entries({ MIN: min, MAX: max, ALL: returns.includes('ALL') ? found : [] })) {
    if (messages.length > 0) words.push(name, formatSet(messages.map((message) => idOf(message, call.byUid))));
  }
  if (returns.includes('COUNT')) words.push(`COUNT ${found.length}`);
  if (hasModseq && found.length > 0) words.push(`MODSEQ ${highestModseq(concerned)}`);
  session.untagged(words.join(' '));
}

function highestModseq(messages: Message[]): number {
  return messages.reduce((highest, { entry }) => Math.max(highest, entry.modseq), 0);
}
