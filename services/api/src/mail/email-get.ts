/** Email/get (RFC 8621 §4.2). The message is read only if a property needs it. */
import { type Email, emailIds, type EmailRef, withSummary } from '@postern/mailstore';
import { messageBlobId } from '../blobs/blob-ids.ts';
import { parseEach } from '../blobs/parse-each.ts';
import { MethodError } from '../jmap/errors.ts';
import { type AccountCall, accountMethod, withState } from '../jmap/method.ts';
import { getArguments, type Properties, selectProperties, selectRecord, standardGet } from '../jmap/standard-get.ts';
import type { JsonObject } from '../jmap/values.ts';
import { LIMITS } from '../limits.ts';
import { listAllEmails } from './email-listing.ts';
import { metadataProperties, SUMMARY_PROPERTIES } from './email-properties.ts';
import {
  type BodyArguments,
  bodyArguments,
  DEFAULT_FROM_MESSAGE,
  Message,
  messageReaders,
} from './message-properties.ts';

export const emailGet = accountMethod({
  arguments: { ...getArguments, ...bodyArguments },
  needs: 'read',
  run(call, args) {
    const load = emailLoader(call, args.properties, args);
    const refsOf = async (ids: string[] | null) =>
      ids?.flatMap((id) => emailIds.parse(call.account.id, id) ?? []) ??
      listAllEmails(call.reader, { collapseThreads: false });
    return standardGet(call, 'Email', args.ids, async (ids) => load(await refsOf(ids)), {
      bringsState: args.ids != null,
    });
  },
});

/** Checks the names of the properties, and gives the function that fetches those of the emails that exist. */
export function emailLoader(
  call: AccountCall,
  properties: string[] | null | undefined,
  args: BodyArguments,
): (refs: EmailRef[]) => Promise<JsonObject[]> {
  const { account, reader } = call;
  const rowProperties: Properties<Email> = { ...metadataProperties(account.id), ...SUMMARY_PROPERTIES };
  const names = properties ?? [...Object.keys(rowProperties), ...DEFAULT_FROM_MESSAGE];
  const { row = [], message = [] } = Object.groupBy(names, (name) =>
    Object.hasOwn(rowProperties, name) ? 'row' : 'message',
  );
  const describeRow = selectRecord(rowProperties, row);
  const describeMessage = selectProperties(message, messageReaders(args));

  return async (refs) => {
    const keys = refs.map(({ key }) => key);
    const rows = await withState(call, reader.selectEmails(keys, { toRead: message.length > 0 }));
    const emails = rows.map(withSummary);
    if (message.length === 0) return emails.map(describeRow);

    const records: JsonObject[] = [];
    let bytes = 0;
    await parseEach(reader, emails, (email, root) => {
      const described = describeMessage(new Message(root, messageBlobId(account.id, email.key)));
      records.push({ ...describeRow(email), ...described });
      if (emails.length > 1) bytes += JSON.stringify(described).length;
      if (bytes > LIMITS.responseBytes) {
        throw new MethodError('requestTooLarge', 'Ask for fewer emails at once, or set maxBodyValueBytes.');
      }
    });
    return records;
  };
}
