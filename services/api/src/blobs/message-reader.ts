import type { AccountReader, Email } from '@postern/mailstore';
import { type Part, parseMessage } from '@postern/mime';
import { errorCode, MemoryBudget } from '@postern/platform';

const BUDGET_BYTES = 128 * 2 ** 20;

/** How much is read or stored together. */
export const BATCH = { bytes: 4 * 2 ** 20, emails: 64 };

/** Reads and parses whole messages, within one memory budget for all requests. */
export class MessageReader {
  readonly #budget = new MemoryBudget(BUDGET_BYTES);

  /** `visit` should keep nothing of the parts. An email that is destroyed meanwhile is passed over. */
  async parseEach(reader: AccountReader, emails: Email[], visit: (email: Email, root: Part) => void): Promise<void> {
    for (const batch of inBatches(emails)) {
      const bytes = batch.reduce((sum, { size }) => sum + size, 0);
      await this.holding(bytes, async () => {
        for (const [email, raw] of await readSurvivors(reader, batch)) visit(email, parseMessage(raw));
      });
    }
  }

  /** Runs work that has this many bytes of messages in memory. It must not wait for more of the budget. */
  holding<T>(bytes: number, work: () => Promise<T>): Promise<T> {
    // The chunks of a message and their concatenation are alive together.
    return this.#budget.spend(2 * bytes, work);
  }
}

async function readSurvivors(reader: AccountReader, emails: Email[]): Promise<[Email, Buffer][]> {
  try {
    const messages = await reader.readMessages(emails);
    return emails.map((email, index) => [email, messages[index] ?? Buffer.alloc(0)]);
  } catch (error) {
    if (errorCode(error) !== 'missingBlob') throw error;
    const survivors = await reader.emails(emails.map(({ key }) => key));
    if (survivors.length === emails.length) throw error;
    return readSurvivors(reader, survivors);
  }
}

function* inBatches(emails: Email[]): Generator<Email[]> {
  let batch: Email[] = [];
  let bytes = 0;
  for (const email of emails) {
    batch.push(email);
    bytes += email.size;
    if (bytes < BATCH.bytes && batch.length < BATCH.emails) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
