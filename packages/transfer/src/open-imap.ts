/** Another server's account as a source of mail. Folders are only examined, so nothing there changes. */
import { unescape } from 'node:querystring';
import {
  type Archive,
  type ArchivedMessage,
  type Filing,
  MAX_MESSAGE_BYTES,
  type Skipped,
  TOO_LARGE,
} from '@postern/archive';
import { describeError, inBatches, PosternError } from '@postern/platform';
import type { ImapFlow, ListResponse } from 'imapflow';

const FETCH_LIMITS = { maxItems: 200, maxWeight: 8 << 20, weigh: ({ size }: Listed) => size };
const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;
/** RFC 6154's folders that only show mail from others. */
const VIEWS = ['\\All', '\\Flagged', '\\Important'];

interface Listed {
  uid: number;
  size: number;
  receivedAt: number;
}

interface Source {
  entry: ListResponse;
  folder: Filing;
}

/** `address` is imaps://USER@HOST, or imap:// for STARTTLS, which only a server on this machine is spared. */
export async function openImap(address: string, password: string | undefined): Promise<Archive & AsyncDisposable> {
  const client = await connect(address, password);
  const close = () => client.logout().catch(() => client.close());
  try {
    const entries = (await client.list({ statusQuery: { messages: true } })).filter(isSelectable);
    const sources = entries.map((entry) => ({ entry, folder: folderOf(client, entry) }));
    // A view is read last, for mail that has no other folder, such as what Gmail has archived.
    sources.sort((a, b) => Number(a.folder.isLastResort) - Number(b.folder.isLastResort));
    const { username, hostname } = new URL(address);
    return {
      name: `${unescape(username)} ${hostname}`.toLowerCase(),
      count: entries.reduce((sum, { status }) => sum + (status?.messages ?? 0), 0),
      folders: sources.flatMap(({ folder }) => (folder.isLastResort ? [] : folder)),
      async *read() {
        for (const source of sources) yield* readFolder(client, source);
      },
      [Symbol.asyncDispose]: close,
    };
  } catch (error) {
    await close();
    throw interrupted(error);
  }
}

async function connect(address: string, password: string | undefined): Promise<ImapFlow> {
  const url = URL.parse(address);
  if (!url?.username || !(password ?? url.password)) {
    throw new PosternError('usage', 'Give the account as imaps://USER@HOST, and its password with --password-stdin.');
  }
  const { ImapFlow } = await import('imapflow');
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const secure = url.protocol === 'imaps:';
  const client = new ImapFlow({
    host,
    port: Number(url.port || (secure ? 993 : 143)),
    secure,
    ...(!secure && { doSTARTTLS: !LOOPBACK.test(host) }),
    auth: { user: unescape(url.username), pass: password ?? unescape(url.password) },
    logger: false,
    disableAutoIdle: true,
  });
  // The command that was under way fails too, and reports it.
  client.on('error', () => {});
  await client.connect().catch((error: unknown) => {
    client.close();
    throw new PosternError('imapSource', `Could not log in to ${url.host}: ${wordsOf(error)}`);
  });
  return client;
}

function isSelectable({ flags }: ListResponse): boolean {
  return !flags.has('\\Noselect') && !flags.has('\\NonExistent');
}

function folderOf(client: ImapFlow, { path, delimiter, flags, specialUse }: ListResponse): Filing {
  if (VIEWS.some((view) => flags.has(view))) return { path: ['Archive'], role: 'archive', isLastResort: true };
  // Courier and Cyrus keep all folders under "INBOX.".
  const prefix = client.namespace?.prefix ?? '';
  const own = path.startsWith(prefix) ? path.slice(prefix.length) : path;
  const names = delimiter ? own.split(delimiter) : [own];
  // imapflow guesses a use from a name at any depth, but Clients/Acme/Trash is not the Trash.
  const isTop = names.length === (/^inbox$/i.test(names[0] ?? '') && names.length > 1 ? 2 : 1);
  const isBelieved = specialUse && !VIEWS.includes(specialUse) && (flags.has(specialUse) || isTop);
  return { path: names, role: isBelieved ? specialUse.slice(1).toLowerCase() : undefined, isLastResort: false };
}

async function* readFolder(client: ImapFlow, source: Source): AsyncGenerator<ArchivedMessage | Skipped> {
  const { path } = source.entry;
  try {
    const listed: Listed[] = [];
    if ((await client.mailboxOpen(path, { readOnly: true })).exists === 0) return;
    for await (const { uid, size = 0, internalDate } of client.fetch('1:*', { size: true, internalDate: true })) {
      if (size > MAX_MESSAGE_BYTES) yield { place: `${path}, UID ${uid}`, reason: TOO_LARGE };
      else listed.push({ uid, size, receivedAt: new Date(internalDate ?? '').getTime() || Date.now() });
    }
    listed.sort((a, b) => a.receivedAt - b.receivedAt || a.uid - b.uid);
    for await (const group of inBatches(listed, FETCH_LIMITS)) yield* await fetchGroup(client, source, group);
  } catch (error) {
    if (!client.usable) throw interrupted(error);
    yield { place: path, reason: `The folder cannot be read: ${wordsOf(error)}` };
  }
}

/** If the server refuses a group, its messages are asked for singly, so that a damaged one costs only itself. */
async function fetchGroup(client: ImapFlow, source: Source, group: Listed[]): Promise<(ArchivedMessage | Skipped)[]> {
  const placeOf = (uid: number) => `${source.entry.path}, UID ${uid}`;
  let fetched;
  try {
    const uids = group.map(({ uid }) => uid).join();
    fetched = await client.fetchAll(uids, { source: true, flags: true }, { uid: true });
  } catch (error) {
    if (!client.usable) throw error;
    if (group.length === 1) return group.map(({ uid }) => ({ place: placeOf(uid), reason: wordsOf(error) }));
    const singly = [];
    for (const one of group) singly.push(...(await fetchGroup(client, source, [one])));
    return singly;
  }
  if (!client.usable) throw new Error('The connection was closed');

  const byUid = new Map(fetched.filter((each) => each.source).map((each) => [each.uid, each]));
  return group.map(({ uid, receivedAt }) => {
    const { source: raw, flags = new Set<string>() } = byUid.get(uid) ?? {};
    if (!raw?.length) return { place: placeOf(uid), reason: 'The server gave no content for it.' };
    const keywords = [...flags].filter((flag) => !/^\\(deleted|recent)$/i.test(flag));
    return {
      place: placeOf(uid),
      raw,
      receivedAt,
      keywords: keywords.map((flag) => flag.replace(/^\\/, '$').toLowerCase()),
      folders: [{ ...source.folder, isDeleted: flags.has('\\Deleted') }],
    };
  });
}

function interrupted(error: unknown): PosternError {
  return new PosternError('imapSource', `The IMAP server failed: ${wordsOf(error)}. Run the import again to go on.`);
}

function wordsOf(error: unknown): string {
  return describeError(error instanceof Error && 'responseText' in error ? error.responseText : error);
}
