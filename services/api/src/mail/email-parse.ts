/** Email/parse (RFC 8621 §4.9). */
import { holdingMessages } from '@postern/mailstore';
import { parseMessage, summarize } from '@postern/mime';
import { openBlob, readWhole } from '../blobs/open-blob.ts';
import { MethodError } from '../jmap/errors.ts';
import { accountMethod, resolveId } from '../jmap/method.ts';
import { checkGetSize, getArguments, type Properties, selectProperties } from '../jmap/standard-get.ts';
import { type JsonObject, orNull, ownValue, strings } from '../jmap/values.ts';
import { LIMITS } from '../limits.ts';
import { SUMMARY_PROPERTIES } from './email-properties.ts';
import { bodyArguments, DEFAULT_FROM_MESSAGE, isMessage, Message, messageReaders } from './message-properties.ts';

const METADATA: Properties<Message> = {
  id: () => null,
  threadId: () => null,
  mailboxIds: () => null,
  keywords: () => null,
  receivedAt: () => null,
  blobId: ({ blobId }) => blobId,
  size: ({ root }) => root.raw.length,
};

export const emailParse = accountMethod({
  arguments: { blobIds: strings, properties: getArguments.properties, ...bodyArguments },
  needs: 'read',
  async run(call, args) {
    checkGetSize(args.blobIds.length);
    const names = args.properties ?? [...Object.keys(SUMMARY_PROPERTIES), ...DEFAULT_FROM_MESSAGE];
    const { summary = [], message = [] } = Object.groupBy(names, (name) =>
      Object.hasOwn(SUMMARY_PROPERTIES, name) ? 'summary' : 'message',
    );
    const readerOf = messageReaders(args);
    const describeSummary = selectProperties(summary, (name) => SUMMARY_PROPERTIES[name]);
    const describeMessage = selectProperties(message, (name) => ownValue(METADATA, name) ?? readerOf(name));

    function parse(blobId: string, raw: Buffer): JsonObject | null {
      const root = parseMessage(raw);
      if (!isMessage(root)) return null;
      return { ...describeSummary({ summary: summarize(root) }), ...describeMessage(new Message(root, blobId)) };
    }

    const parsed: [string, JsonObject][] = [];
    const notParsable: string[] = [];
    const notFound: string[] = [];
    let bytes = 0;
    for (const blobId of new Set(args.blobIds.map((given) => resolveId(call, given)))) {
      const blob = await openBlob(call.api, call, blobId);
      const email = blob && (await holdingMessages(blob.size, async () => parse(blobId, await readWhole(blob))));
      if (email) parsed.push([blobId, email]);
      else (blob ? notParsable : notFound).push(blobId);

      bytes += email ? JSON.stringify(email).length : 0;
      if (bytes > LIMITS.responseBytes) {
        throw new MethodError('requestTooLarge', 'Parse fewer blobs at once, or set maxBodyValueBytes.');
      }
    }
    return {
      parsed: parsed.length > 0 ? Object.fromEntries(parsed) : null,
      notParsable: orNull(notParsable),
      notFound: orNull(notFound),
    };
  },
});
