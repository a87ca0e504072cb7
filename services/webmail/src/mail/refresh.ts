/**
 * The one loop that reads mail from the server: what changed since the cursor, the pages on the screen, and the open
 * conversation. An answer that one of our own writes has overtaken is thrown away, so an action never flickers back.
 */
import { messageOf, ServerError } from '../server/http.ts';
import { getAll } from '../server/jmap.ts';
import type { Mailbox, Thread } from '../server/types.ts';
import { countPromotions } from './count-promotions.ts';
import { loadChanges, loadEmails } from './load-emails.ts';
import { loadPage, type Page, PAGE_ROWS } from './load-page.ts';
import { isInView, type MailState, type Row, useMail } from './store.ts';
import type { View } from './views.ts';

const MAILBOX_PROPERTIES = ['name', 'parentId', 'role', 'color', 'totalThreads', 'unreadThreads', 'totalEmails'];
const KEPT_THREADS = 2000;
const ROWS_AHEAD = 20;
/** Under a flood of mail, the pause between two rounds. */
const NEWS_PAUSE_MS = 150;

let writes: Promise<unknown> = Promise.resolve();
let reading = new AbortController();
let isRunning = false;
let isWanted = false;
let isStale = true;

export function showView(view: View): void {
  reading.abort();
  const visible = { first: 0, last: 0 };
  useMail.setState({ view, rows: undefined, visible, selected: new Set(), current: 0, failure: undefined });
  refresh();
}

/** For when the server may know something that we do not. */
export function catchUp(): void {
  isStale = true;
  refresh();
}

/** Sends writes in the order in which the user made them. */
export function inOrder<T>(write: () => Promise<T>): Promise<T> {
  const result = writes.then(write);
  writes = result.catch(() => {});
  catchUp();
  return result;
}

export function refresh(): void {
  isWanted = true;
  if (!isRunning) void run();
}

async function run(): Promise<void> {
  isRunning = true;
  while (isWanted) {
    const [before, wasStale] = [writes, isStale];
    const { signal } = (reading = new AbortController());
    isWanted = isStale = false;
    try {
      await before;
      const update = await read(useMail.getState(), wasStale, signal);
      if (writes !== before || signal.aborted) isStale ||= wasStale;
      else if (update) commit(update, wasStale);
    } catch (error) {
      isStale ||= wasStale;
      const isOffline = error instanceof ServerError && (error.status === 0 || error.status >= 502);
      if (!signal.aborted) useMail.setState({ isOffline, failure: messageOf(error) });
    }
    if (wasStale && isStale) await new Promise((resolve) => setTimeout(resolve, NEWS_PAUSE_MS));
  }
  isRunning = false;
}

function commit(update: Partial<MailState>, hasNews: boolean): void {
  const before = useMail.getState();
  useMail.setState(({ news }) => ({ ...update, news: news + Number(hasNews), isOffline: false, failure: undefined }));
  if (!hasNews) return;
  untickDeparted(before, useMail.getState());
  countPromotions(catchUp); // The length of the Inbox's tabs follows from it.
}

/** What another client has taken off the list must not be hit by the next action. */
function untickDeparted(before: MailState, state: MailState): void {
  const listedIn = ({ rows = [] }: MailState) => new Set(rows.flatMap((row) => row?.threadId ?? []));
  const vanished = state.view?.isUncertain ? listedIn(before).difference(listedIn(state)) : new Set();
  const kept = [...state.selected].filter((threadId) => isInView(state, threadId) && !vanished.has(threadId));
  if (kept.length < state.selected.size) useMail.setState({ selected: new Set(kept) });
}

async function read(state: MailState, hasNews: boolean, signal: AbortSignal): Promise<Partial<MailState> | null> {
  const { view, openThreadId } = state;
  const positions = pagesOnScreen(state).filter((position) => hasNews || lacksRows(state, position));
  const needsThread = openThreadId !== undefined && (hasNews || !isListed(state, openThreadId));
  if (!hasNews && positions.length === 0 && !needsThread) return null;

  const [changes, mailboxes, opened] = await Promise.all([
    hasNews ? loadChanges(state.cursor) : { cursor: state.cursor, changedIds: [] },
    hasNews ? getAll<Mailbox>('Mailbox', { properties: MAILBOX_PROPERTIES }) : state.mailboxes,
    needsThread ? getAll<Thread>('Thread', { ids: [openThreadId] }) : [],
  ]);
  // A list that cannot be loaded, such as a search that is not understood, must not hold up the counts.
  if (hasNews) useMail.setState({ mailboxes });
  const pages = view ? await Promise.all(positions.map((position) => loadPage(view, position, signal))) : [];

  const { rows, isOpenEnded } = mergePages({ ...state, mailboxes }, pages, hasNews);
  const threads = keptThreads(state, hasNews);
  if (needsThread) threads.set(openThreadId, []);
  for (const { id, emailIds } of [...opened, ...pages.flatMap((page) => page.threads)]) threads.set(id, emailIds);

  const changed = changes.changedIds && new Set(changes.changedIds);
  const neededIds = [...threads.values()].flat();
  const known = neededIds.flatMap((id) => (changed && !changed.has(id) && state.emails.get(id)) || []);
  const emails = new Map(known.map((email) => [email.id, email]));
  const missingIds = neededIds.filter((id) => !emails.has(id));
  for (const email of await loadEmails(missingIds, signal)) emails.set(email.id, email);
  return { cursor: changes.cursor, rows, isOpenEnded, threads, emails };
}

function pagesOnScreen({ view, visible }: MailState): number[] {
  if (!view) return [];
  const first = Math.floor(Math.max(0, visible.first - ROWS_AHEAD) / PAGE_ROWS);
  const last = Math.floor((visible.last + ROWS_AHEAD) / PAGE_ROWS);
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * PAGE_ROWS);
}

function lacksRows({ rows, threads }: MailState, position: number): boolean {
  return (
    !rows || Array.from(rows.slice(position, position + PAGE_ROWS)).some((row) => !row || !threads.has(row.threadId))
  );
}

/** A listed conversation was read after the last news, and so is up to date. */
function isListed({ rows, threads }: MailState, threadId: string): boolean {
  return threads.has(threadId) && rows?.some((row) => row?.threadId === threadId) === true;
}

/** After news, rows off the screen may have moved, and are forgotten. */
function mergePages(state: MailState, pages: Page[], hasNews: boolean): Pick<MailState, 'rows' | 'isOpenEnded'> {
  const last = pages.at(-1);
  if (!last) return state;
  const total = pages.find((page) => page.total !== undefined)?.total;
  const size = hasNews || !state.rows || state.isOpenEnded ? estimateSize(state) : state.rows.length;
  const atLeast = last.position + PAGE_ROWS;
  const isOpenEnded = total === undefined && (size === undefined || size < atLeast);

  const rows: (Row | undefined)[] = hasNews ? [] : (state.rows?.slice() ?? []);
  for (const page of pages) for (const [index, row] of page.rows.entries()) rows[page.position + index] = row;
  rows.length = total ?? (isOpenEnded ? Math.max(atLeast + 1, state.rows?.length ?? 0) : (size ?? 0));
  return { rows, isOpenEnded };
}

/** From the mailbox's counts, since counting the matches of a filter takes the server a pass over the mailbox. */
function estimateSize({ view, mailboxes, promotions }: MailState): number | undefined {
  const total = mailboxes.find(({ id }) => id === view?.mailbox?.id)?.totalThreads;
  if (total === undefined) return undefined;
  if (view?.name === 'promotions') return promotions.total;
  return view?.name === 'inbox' ? total - promotions.total : total;
}

/** Bounds memory, however far the user scrolls. */
function keptThreads({ threads, selected, openThreadId, rows = [], visible }: MailState, hasNews: boolean) {
  if (!hasNews && threads.size < KEPT_THREADS) return new Map(threads);
  const near = rows.slice(Math.max(0, visible.first - 2 * PAGE_ROWS), visible.last + 2 * PAGE_ROWS);
  const wanted = new Set([...selected, openThreadId, ...near.map((row) => row?.threadId)]);
  return new Map([...threads].filter(([id]) => wanted.has(id)));
}
