import { command } from '../command.ts';
import { Bad, No } from '../errors.ts';
import { sendMessages } from '../fetch/send-messages.ts';
import { announceVanished } from '../mailboxes/announce-vanished.ts';
import { parseFetch } from '../syntax/fetch.ts';

/** RFC 9051 §6.4.5, RFC 7162 §3.1.4 and §3.2.6. */
export const fetch = command({
  state: 'selected',
  takesUids: true,
  holdsExpunges: true,
  parse: parseFetch,
  async run(session, request, { byUid }) {
    const { set, attributes, changedSince, wantsVanished } = request;
    const { selected: selection } = session;
    if (wantsVanished && !(byUid && changedSince !== undefined && session.enabled.has('QRESYNC'))) {
      throw new Bad('VANISHED needs UID FETCH, CHANGEDSINCE and ENABLE QRESYNC.');
    }
    if (byUid) request.attributes = new Set(['UID', ...attributes]);
    if (changedSince !== undefined) request.attributes.add('MODSEQ');
    if (request.attributes.has('MODSEQ')) session.useCondstore();
    // This response may be all that the client hears of a change, which must come with its modseq (RFC 7162 §3.2).
    if (attributes.has('FLAGS') && session.enabled.has('CONDSTORE')) request.attributes.add('UID').add('MODSEQ');

    await selection.refresh();
    const messages = selection.messages(set, byUid);
    const changed = messages.filter(({ entry }) => entry.modseq > (changedSince ?? 0) && !(byUid && entry.isExpunged));
    if (wantsVanished) await announceVanished(session, set === 'saved' ? selection.saved : set, changedSince ?? 0);
    const isComplete = await sendMessages(session, changed, request);
    if (!isComplete && !byUid) throw new No('EXPUNGEISSUED', 'Some of the messages have been expunged.');
  },
});
