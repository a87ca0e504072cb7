import { inBatches, MemoryBudget } from '@postern/platform';
import type { AccountReader } from './account-reader.ts';
import type { Email } from './model.ts';
import { readSurvivors } from './read-contents.ts';

const BATCH_LIMITS = { maxItems: 64, maxWeight: 4 * 2 ** 20, weigh: ({ size }: Email) => size };

/** One for all of a thread's readers. */
const budget = new MemoryBudget(128 * 2 ** 20);

/** Reads whole messages. `visit` should keep nothing of the bytes. An email that is destroyed meanwhile is passed over. */
export async function readInBatches(
  reader: AccountReader,
  emails: Email[],
  visit: (email: Email, raw: Buffer) => void,
  read?: (batch: Email[]) => Promise<Buffer[]>,
): Promise<void> {
  for await (const batch of inBatches(emails, BATCH_LIMITS)) {
    const bytes = batch.reduce((sum, { size }) => sum + size, 0);
    await holdingMessages(bytes, async () => {
      for (const [email, raw] of await readSurvivors(reader, batch, read)) visit(email, raw);
    });
  }
}

/** Runs work that has this many bytes of messages in memory. It must not wait for more of the budget. */
export function holdingMessages<T>(bytes: number, work: () => Promise<T>): Promise<T> {
  // The chunks of a message and their concatenation are alive together.
  return budget.spend(2 * bytes, work);
}
