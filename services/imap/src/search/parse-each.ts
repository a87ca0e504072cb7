import { type Part, parseMessage } from '@postern/mime';
import { inBatches } from '@postern/platform';
import { BATCH_LIMITS, isSmall, readSmall } from '../fetch/contents.ts';
import type { Message } from '../mailboxes/selection.ts';
import type { Session } from '../session.ts';

/** Reads messages of the selected mailbox, passing over those that are gone. It stops when the client has left. */
export async function parseEach(
  session: Session,
  messages: Message[],
  visit: (message: Message, content: Part) => void,
): Promise<void> {
  const { contents } = session.gateway;
  const { reader } = session.selected.view;
  for await (const batch of inBatches(messages, BATCH_LIMITS)) {
    await session.channel.flush();
    const small = await readSmall(reader, batch.map(({ entry }) => entry).filter(isSmall));
    for (const message of batch) {
      const use = (raw: Buffer | undefined) => raw && visit(message, parseMessage(raw));
      if (isSmall(message.entry)) use(small.get(message.entry));
      else await contents.withLarge(reader, message.entry, use);
    }
  }
}
