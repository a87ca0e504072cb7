import { leaves, type Part, parseMessage } from '@postern/mime';
import { noteAppended } from '@postern/spam';
import { command } from '../command.ts';
import { No } from '../errors.ts';
import { finalUids } from '../mailboxes/change-messages.ts';
import { findFolder, locateWritable, requireMailbox } from '../mailboxes/folders.ts';
import { type Appended, parseAppend } from '../syntax/append.ts';
import { formatSet } from '../syntax/sequence-set.ts';

/** RFC 9051 §6.3.12. Several messages (RFC 3502) are added all or none. */
export const append = command({
  state: 'loggedIn',
  parse: parseAppend,
  async run(session, { path, messages }) {
    if (messages.some(({ bytes }) => bytes.length === 0)) throw new No('CANNOT', 'A message cannot be empty.');
    const place = locateWritable(session, path);
    const { account } = place;
    const { mailstore } = session.gateway;

    // Nothing is stored for a command that is sure to be refused.
    const [used] = await Promise.all([mailstore.usedBytes(account), findFolder(session, place, 'TRYCREATE')]);
    if (messages.reduce((sum, { bytes }) => sum + bytes.length, used) > account.quotaBytes) {
      throw new No('OVERQUOTA', 'The account is over its quota.');
    }
    const parsed = messages.map(contentOf);
    const prepared = await mailstore.prepare(account, parsed);

    return session.write(account, async (writer) => {
      const { id: mailboxId, uidValidity } = requireMailbox(writer, place, 'TRYCREATE');
      const keys: number[] = [];
      for (const [index, content] of prepared.entries()) {
        const { keywords = [], isDeleted = false, receivedAt } = messages[index] ?? {};
        const placement = {
          mailboxIds: [mailboxId],
          keywords: [...keywords],
          receivedAt,
          quotaBytes: account.quotaBytes,
        };
        const email = await writer.addEmail(content, placement);
        keys.push(writer.updateEmail(email, { deleted: { mailboxId, isDeleted } }).key);
        await noteAppended(writer, mailboxId, email.key, parsed[index]?.headers ?? []);
      }
      return { code: `APPENDUID ${uidValidity} ${formatSet(await finalUids(writer, mailboxId, keys))}` };
    });
  },
});

/** RFC 3516 §4.4: a binary part with NUL in it becomes base64, since a plain FETCH could not carry it. */
function contentOf({ bytes, isBinary }: Appended): Part {
  const message = parseMessage(bytes);
  if (!isBinary || !bytes.includes(0)) return message;

  const pieces: Buffer[] = [];
  let copied = 0;
  for (const { headers, bodyStart, end, encoding, type } of leaves(message)) {
    const body = bytes.subarray(bodyStart, end);
    const field = headers.find(({ key }) => key === 'content-transfer-encoding');
    if (!field || encoding !== 'binary' || type.startsWith('message/') || !body.includes(0)) continue;
    pieces.push(
      bytes.subarray(copied, field.start),
      Buffer.from(`${field.name}: base64\r\n`),
      bytes.subarray(field.end, bodyStart),
      Buffer.from(body.toString('base64').replace(/.{76}(?=.)/g, '$&\r\n')),
    );
    copied = end;
  }
  return parseMessage(Buffer.concat([...pieces, bytes.subarray(copied)]));
}
