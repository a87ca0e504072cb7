import { command } from '../command.ts';
import { Bad, Disconnected } from '../errors.ts';
import type { Session } from '../session.ts';
import { readAnswer } from '../wire/read-command.ts';

/** RFC 9051 §6.3.13. */
export const idle = command({
  state: 'loggedIn',
  async run(session) {
    const { selection, channel, gateway } = session;
    const news = new News(session);
    const stopWatching = selection && (await gateway.mailstore.watch(selection.account, () => news.wake()));
    try {
      channel.write('+ Idling\r\n');
      if (session.farewell !== undefined) session.bye(session.farewell);
      session.isBusy = false;
      if (selection) news.wake();
      if ((await readAnswer(channel)).toUpperCase() !== 'DONE') throw new Bad('IDLE ends with DONE.');
    } finally {
      stopWatching?.();
      session.isBusy = true;
      await news.telling;
    }
  },
});

/** Tells the news once at a time, however often it is woken, and no faster than the client reads. */
class News {
  telling: Promise<void> | undefined;
  readonly #session: Session;
  #wokenAt: number | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  wake(): void {
    this.#wokenAt = performance.now();
    this.telling ??= this.#tell();
  }

  async #tell(): Promise<void> {
    const session = this.#session;
    for (let moment = this.#wokenAt; moment !== undefined; moment = this.#wokenAt) {
      this.#wokenAt = undefined;
      try {
        await session.checkLogin();
        await session.selected.catchUp({ moment });
        await session.channel.flush();
      } catch (err) {
        // Every watcher is woken again when the database is back.
        if (!(err instanceof Disconnected)) session.gateway.log.debug({ err }, 'reading changes for IDLE failed');
      }
    }
    this.telling = undefined;
  }
}
