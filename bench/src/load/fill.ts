import type { Bench } from '../scenario.ts';
import type { Server } from '../servers/server.ts';
import { deliver } from './deliver.ts';
import { makeMail } from './mail.ts';

const FILL_STEP = 20_000;

/** Delivers and indexes any number of messages, holding only some in memory. */
export async function fill(bench: Bench, server: Server, count: number): Promise<void> {
  for (let left = count; left > 0; left -= FILL_STEP) {
    const mail = makeMail(bench.text('seed'), Math.min(left, FILL_STEP));
    await deliver(server, { mail, connections: 64, perConnection: 100, search: true });
  }
}
