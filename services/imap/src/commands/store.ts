import { command } from '../command.ts';
import { changeExpunged, changeFlags } from '../mailboxes/change-messages.ts';
import { idOf } from '../mailboxes/selection.ts';
import { formatSet } from '../syntax/sequence-set.ts';
import { parseStore } from '../syntax/store.ts';

/** RFC 9051 §6.4.6, RFC 7162 §3.1.3. */
export const store = command({
  state: 'selected',
  takesUids: true,
  holdsExpunges: true,
  parse: parseStore,
  async run(session, request, { byUid }) {
    const { selected: selection } = session;
    selection.requireWritable();
    if (request.unchangedSince !== undefined) session.useCondstore();
    const messages = selection.messages(request.set, byUid);
    const outcomes = await changeFlags(session, messages, request);

    for (const { message, before, after, isRefused } of outcomes) {
      const { number, entry } = message;
      // Silence would hide a change by somebody else, just before or after ours.
      const isForeseen = selection.knows(entry, before) && entry.modseq === after;
      if (!request.isSilent || isRefused || !isForeseen) {
        selection.announceFlags(message);
        continue;
      }
      selection.markTold(entry);
      if (session.enabled.has('CONDSTORE')) session.untagged(`${number} FETCH (UID ${entry.uid} MODSEQ (${after}))`);
    }
    const written = new Set(outcomes.map(({ message }) => message));
    const gone = messages.filter((message) => !written.has(message));
    const refused = outcomes.filter(({ isRefused }) => isRefused).map(({ message }) => message);
    // To be expunged is a change too, or two clients could both think that they had claimed a message.
    const modified = request.unchangedSince === undefined ? [] : [...refused, ...gone];
    if (modified.length > 0) {
      return { code: `MODIFIED ${formatSet(modified.map((message) => idOf(message, byUid)).sort((a, b) => a - b))}` };
    }

    for (const message of gone.filter(({ entry }) => entry.isExpunged)) {
      changeExpunged(session, message.entry, request);
      if (!request.isSilent) selection.announceFlags(message);
    }
    return { code: gone.length > 0 ? 'EXPUNGEISSUED' : undefined };
  },
});
