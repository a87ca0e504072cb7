import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 60_000;

/** Asks again while the server says that it is unavailable. Unlike a poll, it does not pass over a wrong answer. */
export async function onceAnswered<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(100)) {
    try {
      return await ask();
    } catch (error) {
      if (!String(error).includes('serverUnavailable') || Date.now() > deadline) throw error;
    }
  }
}
