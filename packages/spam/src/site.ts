import type { Directory } from '@postern/directory';
import type { Mailstore, Shards } from '@postern/mailstore';
import type { Database } from '@postern/platform';
import { SPAM_CHANNEL, StoredModel } from './classifier/stored-model.ts';
import type { Knowledge } from './examine.ts';
import { Refreshed } from './refreshed.ts';
import { loadReputation } from './reputation.ts';
import { Locals } from './rules/locals.ts';

/** Every report outdates it, and delivery waits while it loads. */
const QUICK_REPUTATION_MS = 100;

export interface SiteParts {
  database: Database;
  directory: Directory;
  mailstore: Mailstore;
}

/** One thread's view of what the site has learnt. While nothing changes, reading it costs no query. */
export class Site {
  readonly model: StoredModel;
  readonly #model: Refreshed<Knowledge['model']>;
  readonly #locals: Refreshed<Locals>;
  readonly #reputation: Refreshed<Knowledge['reputation']>;
  readonly #shards: Shards;

  constructor({ database, directory, mailstore }: SiteParts) {
    this.#shards = mailstore.shards;
    this.model = new StoredModel(database);
    this.#model = new Refreshed(() => this.model.follow());
    this.#locals = new Refreshed(() => Locals.load(directory));
    this.#reputation = new Refreshed(() => loadReputation(database, this.#shards), QUICK_REPUTATION_MS);
    directory.onChange(() => this.#locals.outdate());
  }

  /** From now on, changes are seen at once and not after a minute. */
  async watch(): Promise<void> {
    const outdate = () => {
      this.#model.outdate();
      this.#reputation.outdate();
    };
    await this.#shards.listen(SPAM_CHANNEL, outdate, outdate);
  }

  async knowledge(): Promise<Knowledge> {
    const [locals, model, reputation] = await Promise.all([
      this.#locals.get(),
      this.#model.get(),
      this.#reputation.get(),
    ]);
    return { locals, model: model?.isReady ? model : undefined, reputation };
  }
}
