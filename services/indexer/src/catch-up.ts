/** Brings an account's index up to its mail. Building one from nothing is the same work, from further back. */
import {
  type AccountReader,
  type AccountRef,
  type AccountState,
  listDepartures,
  listEmailsAfter,
  type Mailstore,
  type StoredEmail,
} from '@postern/mailstore';
import { errorCode, type Log, MemoryBudget, type Metrics, PosternError } from '@postern/platform';
import type { Batch, IndexFiles, Status } from '@postern/search';
import type { Extraction } from './extraction.ts';
import { MessageLoader } from './message-loader.ts';

interface Deps {
  log: Log;
  metrics: Metrics;
  mailstore: Mailstore;
}

/** Null for an account that has never had mail. */
type Outcome = Promise<Status | null>;

const BATCH_EMAILS = 400;
const BATCH_BYTES = 8 * 2 ** 20;
const BUDGET_BYTES = 32 * 2 ** 20;
const MAX_TRIES = 3;

export class CatchUp {
  readonly #deps: Deps;
  readonly #files: IndexFiles;
  readonly #extraction: Extraction;
  readonly #loader: MessageLoader;
  readonly #indexed: ReturnType<Metrics['counter']>;
  readonly #running = new Map<number, Outcome>();
  readonly #following = new Map<number, Outcome>();
  /** Accounts that a query waits for. */
  readonly #awaited = new Set<number>();
  readonly #budget = new MemoryBudget(BUDGET_BYTES);
  #isClosed = false;

  constructor(deps: Deps, files: IndexFiles, extraction: Extraction) {
    this.#deps = deps;
    this.#files = files;
    this.#extraction = extraction;
    this.#loader = new MessageLoader(deps);
    this.#indexed = deps.metrics.counter('search_indexed_total', 'Messages added to a search index');
  }

  /** Resolves once the index holds all that was committed before the call. */
  forQuery(account: AccountRef): Outcome {
    this.#awaited.add(account.id);
    return this.#join(account).finally(() => this.#awaited.delete(account.id));
  }

  /** Also merges the index if that is due, unless more changes are on their way. */
  async inBackground(account: AccountRef, isChanging: () => boolean): Promise<void> {
    const status = await this.#join(account).catch((error: unknown) => {
      if (errorCode(error) !== 'noSuchAccount') throw error;
    });
    for (let hasMore = status?.needsMerging; hasMore && !isChanging() && !this.#isClosed;) {
      hasMore = await this.#files.inTurn(account.id, () => this.#files.call('merge', [account.id]));
    }
  }

  async forget(accountId: number): Promise<void> {
    await Promise.allSettled([this.#running.get(accountId)]);
    await this.#files.discard(accountId);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled([...this.#running.values(), ...this.#following.values()]);
  }

  /** A run in progress may have read the account's state too early, so callers share the one that follows it. */
  #join(account: AccountRef): Outcome {
    const { id } = account;
    const running = this.#running.get(id);
    if (!running) {
      const run = this.#run(account).finally(() => this.#running.delete(id));
      this.#running.set(id, run);
      return run;
    }
    const following =
      this.#following.get(id) ??
      Promise.allSettled([running]).then(() => {
        this.#following.delete(id);
        return this.#join(account);
      });
    this.#following.set(id, following);
    return following;
  }

  async #run(account: AccountRef): Outcome {
    for (let tries = 1; ; tries++) {
      try {
        const status = await this.#update(account);
        if (status?.unextracted) this.#extraction.request(account);
        return status;
      } catch (err) {
        if (errorCode(err) === 'noSuchAccount') await this.#files.discard(account.id);
        if (errorCode(err) !== 'indexLost' || tries === MAX_TRIES) throw err;
        this.#deps.log.warn({ err, accountId: account.id }, 'rebuilding a search index');
      }
    }
  }

  async #update(account: AccountRef): Outcome {
    this.#checkOpen();
    const reader = this.#deps.mailstore.reader(account);
    const state = await reader.state();
    // Threads change when an email comes, goes or merges, and not with its labels or keywords.
    const changedAt = state.states.Thread;
    if (changedAt === undefined) return null;

    const status = await this.#files.status(account.id);
    const isOfThisHistory = status?.epoch === state.epoch && status.historyId <= state.historyId;
    if (!isOfThisHistory) return this.#extend(account, reader, state, null);
    return status.isComplete && status.historyId >= changedAt ? status : this.#extend(account, reader, state, status);
  }

  async #extend(account: AccountRef, reader: AccountReader, state: AccountState, status: Status | null): Outcome {
    const none = { departures: [], isCensus: false };
    let departed = status ? await reader.follow(() => listDepartures(reader, status.historyId)) : none;
    let afterKey = status?.lastKey ?? 0;
    let previous: Outcome = Promise.resolve(status);
    for (let isComplete = false; !isComplete; departed = none) {
      this.#checkOpen();
      const listed = await reader.follow(() => listEmailsAfter(reader, afterKey, BATCH_EMAILS));
      const emails = withinBytes(listed, BATCH_BYTES);
      isComplete = listed.length < BATCH_EMAILS && emails.length === listed.length;
      const lastKey = emails.at(-1)?.key ?? afterKey;
      const position = { epoch: state.epoch, historyId: state.historyId, isComplete, lastKey };

      // One batch is read while the one before it is written.
      const writing = this.#write(account, { ...departed, afterKey, position }, emails, previous);
      writing.catch(() => {});
      await previous;
      [previous, afterKey] = [writing, lastKey];
    }
    return previous;
  }

  #write(
    account: AccountRef,
    step: Omit<Batch, 'emails' | 'messages'>,
    emails: StoredEmail[],
    previous: Outcome,
  ): Outcome {
    const bytes = emails.reduce((sum, { size }) => sum + size, 0);
    return this.#budget.spend(bytes, async () => {
      const batch = { ...step, ...(await this.#loader.load(account, emails)) };
      await previous;
      const apply = () => this.#files.call('apply', [account.id, batch], [batch.messages.buffer]);
      const status = await (this.#awaited.has(account.id) ? apply() : this.#files.inTurn(account.id, apply));
      this.#indexed.inc(emails.length);
      return status;
    });
  }

  #checkOpen(): void {
    if (this.#isClosed) throw new PosternError('searchUnavailable', 'The indexer is stopping. Try again shortly.');
  }
}

/** The first emails that fit, and at least one. */
function withinBytes(emails: StoredEmail[], maxBytes: number): StoredEmail[] {
  let bytes = 0;
  const firstLeft = emails.findIndex(({ size }, index) => (bytes += size) > maxBytes && index > 0);
  return firstLeft === -1 ? emails : emails.slice(0, firstLeft);
}
