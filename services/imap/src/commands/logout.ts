import { command } from '../command.ts';

/** RFC 9051 §6.1.3. */
export const logout = command({
  state: 'any',
  run(session) {
    session.selection = undefined;
    session.untagged(`BYE ${(session.farewell = 'Goodbye.')}`);
    return { afterwards: () => session.channel.close() };
  },
});
