import { type AccountReader, type Email, readInBatches } from '@postern/mailstore';
import { type Part, parseMessage } from '@postern/mime';

/** `visit` should keep nothing of the parts. An email that is destroyed meanwhile is passed over. */
export function parseEach(
  reader: AccountReader,
  emails: Email[],
  visit: (email: Email, root: Part) => void,
): Promise<void> {
  return readInBatches(reader, emails, (email, raw) => visit(email, parseMessage(raw)));
}
