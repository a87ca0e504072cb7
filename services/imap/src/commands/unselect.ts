import { command } from '../command.ts';

/** RFC 9051 §6.4.2. */
export const unselect = command({
  state: 'selected',
  run(session) {
    session.selection = undefined;
  },
});
