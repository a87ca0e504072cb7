import { type AccountRef, countEmailsAfter, type Hits, type Mailstore } from '@postern/mailstore';
import { errorCode, type Log, PosternError } from '@postern/platform';
import type { Candidates, Fragment, Indexer, IndexFiles, IndexFilter, Position, Progress } from '@postern/search';
import type { CatchUp } from './catch-up.ts';
import type { Extraction } from './extraction.ts';

const CATCH_UP_MS = 10_000;
const EXTRACTION_MS = 5000;
const PROGRESS_MS = 1000;
/** With more documents waiting than this, as after an import, a query does not wait for them. */
const FEW_DOCUMENTS = 10;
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
    const hits = await this.#query(account, (reached) => this.#files.call('find', [account.id, reached, filter]));
    return hits ?? { keys: [], threadIds: [], arrivals: [] };
  }

  async findFragment(account: AccountRef, fragment: Fragment): Promise<Candidates> {
    const ask = (reached: Position) => this.#files.call('findFragment', [account.id, reached, fragment]);
    return (await this.#query(account, ask)) ?? { keys: [], unsure: [] };
  }

  discard(account: AccountRef): Promise<void> {
    return this.#files.discard(account.id);
  }

  async advance(account: AccountRef): Promise<Progress> {
    const status = await orLate(this.#catchUp.forQuery(account), PROGRESS_MS);
    return status === LATE ? this.#progressOf(account) : { indexed: status?.emails ?? 0, remaining: 0 };
  }

  /** Null if the account has never had mail. A query that finds the file damaged is asked once more of a new one. */
  async #query<T>(account: AccountRef, ask: (reached: Position) => Promise<T>): Promise<T | null> {
    for (let tries = 1; ; tries++) {
      try {
        const status = await orLate(this.#catchUp.forQuery(account), CATCH_UP_MS);
        if (status === LATE) break;
        if (status === null) return null;
        const documents = status.unextracted.length;
        if (documents > 0 && documents <= FEW_DOCUMENTS)
          await orLate(this.#extraction.finished(account), EXTRACTION_MS);
        return await ask(status);
      } catch (err) {
        if (errorCode(err) !== 'indexLost') throw err;
        this.#log.warn({ err, accountId: account.id }, 'rebuilding a search index');
        if (tries === 2) break;
      }
    }
    const { indexed, remaining } = await this.#progressOf(account);
    const progress = `${indexed} of ${indexed + remaining} messages are done`;
    throw new PosternError('searchUnavailable', `The search index is being rebuilt: ${progress}. Try again shortly.`);
  }

  async #progressOf(account: AccountRef): Promise<Progress> {
    const status = await this.#files.status(account.id).catch(() => null);
    const remaining = await countEmailsAfter(this.#mailstore.reader(account), status?.lastKey ?? 0);
    return { indexed: status?.emails ?? 0, remaining };
  }
}

/** Stops waiting, and lets the work go on. */
function orLate<T>(work: Promise<T>, ms: number): Promise<T | typeof LATE> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, LATE);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
