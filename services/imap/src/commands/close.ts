import { command } from '../command.ts';
import { expungeDeleted } from '../mailboxes/change-messages.ts';

/** RFC 9051 §6.4.1. */
export const close = command({
  state: 'selected',
  async run(session) {
    const { selected: selection } = session;
    if (!selection.isReadOnly) {
      await selection.refresh();
      await expungeDeleted(session, selection.view.entries);
    }
    session.selection = undefined;
  },
});
