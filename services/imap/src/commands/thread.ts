import { command } from '../command.ts';
import { idOf } from '../mailboxes/selection.ts';
import { findMessages } from '../search/find-messages.ts';
import { loadSummaries } from '../search/summaries.ts';
import { formatThreads, threadByReferences, threadBySubject } from '../search/thread-messages.ts';
import { parseThread } from '../syntax/search.ts';

/** RFC 5256 §3. These threads are worked out afresh, and are not those of THREADID. */
export const thread = command({
  state: 'selected',
  takesUids: true,
  holdsExpunges: true,
  parse: parseThread,
  async run(session, { algorithm, key, hasModseq }, { byUid }) {
    if (hasModseq) session.useCondstore();
    const found = await findMessages(session, key);
    const summaryOf = await loadSummaries(
      session.selected.view,
      found.map(({ entry }) => entry),
    );
    const messages = found.map((message) => ({ ...summaryOf(message.entry), id: idOf(message, byUid) }));
    const threads = algorithm === 'REFERENCES' ? threadByReferences(messages) : threadBySubject(messages);
    session.untagged(`THREAD ${formatThreads(threads)}`.trimEnd());
  },
});
