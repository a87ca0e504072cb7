import { type AccountRef, countEmailsAfter, type Hits, type Mailstore } from '@postern/mailstore';
import { errorCode, type Log, PosternError } from '@postern/platform';
import {
  type Candidates,
  type Fragment,
  type Indexer,
  type IndexFiles,
  type IndexFilter,
  type Position,
  type Progress,
  readsBody,
  type SearchFilter,
  type Status,
} from '@postern/search';
import type { CatchUp } from './catch-up.ts';
import type { Extraction } from './extraction.ts';

const PATIENCE_MS = 10_000;
const PROGRESS_MS = 1000;
const LATE = Symbol('late');

/** Answers from this process's index files, each time after catching up. */
export class LocalIndexer implements Indexer {
  readonly #log: Log;
  readonly #mailstore: Mailstore;
  readonly #files: IndexFiles;
  readonly #catchUp: CatchUp;
  readonly #extraction: Extraction;

  constructor(
    { log, mailstore }: { log: Log; mailstore: Mailstore },
    files: IndexFiles,
    catchUp: CatchUp,
    extraction: Extraction,
  ) {
    this.#log = log;
    this.#mailstore = mailstore;
    this.#files = files;
    this.#catchUp = catchUp;
    this.#extraction = extraction;
  }

  async find(account: AccountRef, filter: IndexFilter): Promise<Hits> {
    const ask = (reached: Position) => this.#files.call('find', [account.id, reached, filter]);
    const none = new Float64Array();
    return (await this.#query(account, filter, ask)) ?? { keys: none, threadIds: none, arrivals: none };
  }

  async findFragment(account: AccountRef, fragment: Fragment): Promise<Candidates> {
    const ask = (reached: Position) => this.#files.call('findFragment', [account.id, reached, fragment]);
    return (await this.#query(account, { kind: 'contains', fragment }, ask)) ?? { keys: [], unsure: [] };
  }

  discard(account: AccountRef): Promise<void> {
    return this.#files.discard(account.id);
  }

  async advance(account: AccountRef): Promise<Progress> {
    const deadline = performance.now() + PROGRESS_MS;
    const status = await orLate(this.#catchUp.forQuery(account), deadline);
    if (status === null) return { indexed: 0, remaining: 0 };
    const isDone = status !== LATE && (await this.#countUnread(account, status, deadline)) === 0;
    return isDone ? { indexed: status.emails, remaining: 0 } : this.#progressOf(account);
  }

  /** Null if the account has never had mail. A query that finds the file damaged is asked once more of a new one. */
  async #query<T>(account: AccountRef, filter: SearchFilter, ask: (reached: Position) => Promise<T>) {
    const deadline = performance.now() + PATIENCE_MS;
    for (let tries = 1; tries <= 2; tries++) {
      try {
        const status = await orLate(this.#catchUp.forQuery(account), deadline);
        if (status === LATE) break;
        if (status === null) return null;
        const unread = readsBody(filter) ? await this.#countUnread(account, status, deadline) : 0;
        if (unread > 0) throw stillReading(unread);
        return await ask(status);
      } catch (err) {
        if (errorCode(err) !== 'indexLost') throw err;
        this.#log.warn({ err, accountId: account.id }, 'rebuilding a search index');
      }
    }
    const { indexed, remaining } = await this.#progressOf(account);
    const progress = `${indexed} of ${indexed + remaining} messages are done`;
    throw new PosternError('searchUnavailable', `The search index is being rebuilt: ${progress}. Try again shortly.`);
  }

  /** Waits for the documents of the emails that were `reached`. Zero once they are read; else how many emails wait. */
  async #countUnread(account: AccountRef, reached: Status, deadline: number): Promise<number> {
    let status: Status | null = reached;
    for (let isMoving = true; status?.firstUnextracted && status.firstUnextracted <= reached.lastKey;) {
      if (!isMoving) return status.unextracted;
      isMoving = (await orLate(this.#extraction.nextTurn(account), deadline)) === true;
      status = await this.#files.status(account.id);
    }
    return 0;
  }

  async #progressOf(account: AccountRef): Promise<Progress> {
    const status = await this.#files.status(account.id).catch(() => null);
    const { emails = 0, unextracted = 0, lastKey = 0 } = status ?? {};
    const unindexed = await countEmailsAfter(this.#mailstore.reader(account), lastKey);
    return { indexed: emails - unextracted, remaining: unindexed + unextracted };
  }
}

function stillReading(count: number): PosternError {
  const messages = count === 1 ? 'one message' : `${count} messages`;
  return new PosternError(
    'searchUnavailable',
    `The attachments of ${messages} are still being read. Try again shortly, or search by sender, subject or file name.`,
  );
}

/** Stops waiting at a time of `performance.now`, and lets the work go on. */
function orLate<T>(work: Promise<T>, deadline: number): Promise<T | typeof LATE> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, Math.max(0, deadline - performance.now()), LATE);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
