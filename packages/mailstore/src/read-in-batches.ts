import { MemoryBudget } from '@postern/platform';
import type { AccountReader } from './account-reader.ts';
import type { Email } from './model.ts';
import { readSurvivors } from './read-contents.ts';

const BATCH_BYTES = 4 * 2 ** 20;
const BATCH_EMAILS = 64;

/** One for all of a thread's readers. */
const budget = new MemoryBudget(128 * 2 ** 20);

/** Reads whole messages. `visit` should keep nothing of the bytes. An email that is destroyed meanwhile is passed over. */
export async function readInBatches(
  reader: AccountReader,
  emails: Email[],
  visit: (email: Email, raw: Buffer) => void,
  read?: (batch: Email[]) => Promise<Buffer[]>,
): Promise<void> {
  for (const batch of inBatches(emails)) {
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

function* inBatches(emails: Email[]): Generator<Email[]> {
  let batch: Email[] = [];
  let bytes = 0;
  for (const email of emails) {
    batch.push(email);
    bytes += email.size;
    if (bytes < BATCH_BYTES && batch.length < BATCH_EMAILS) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
