import { type AccountReader, type Email, holdingMessages, readInBatches } from '@postern/mailstore';
import { type Part, parseMessage } from '@postern/mime';

/** How much is stored together. */
export const BATCH = { bytes: 4 * 2 ** 20, emails: 64 };

/** Reads and parses whole messages, within one memory budget for all requests. */
export class MessageReader {
  /** `visit` should keep nothing of the parts. An email that is destroyed meanwhile is passed over. */
  parseEach(reader: AccountReader, emails: Email[], visit: (email: Email, root: Part) => void): Promise<void> {
    return readInBatches(reader, emails, (email, raw) => visit(email, parseMessage(raw)));
  }

  holding<T>(bytes: number, work: () => Promise<T>): Promise<T> {
    return holdingMessages(bytes, work);
  }
}
