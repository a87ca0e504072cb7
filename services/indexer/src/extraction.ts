/**
 * Adds the text of PDF and DOCX attachments to messages that are already indexed. The index lists the messages that
 * wait, so a restart loses none. Accounts take turns, one message each.
 */
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { AccountRef, Mailstore } from '@postern/mailstore';
import { isOutage, type Log } from '@postern/platform';
import type { IndexFiles } from '@postern/search';
import { DocumentReader } from './document-reader.ts';
import { MessageLoader } from './message-loader.ts';

interface Deps {
  log: Log;
  mailstore: Mailstore;
}

interface Waiting {
  account: AccountRef;
  done: PromiseWithResolvers<void>;
  /** More may have been listed since the index was last asked. */
  isRenewed: boolean;
}

export class Extraction {
  readonly #deps: Deps;
  readonly #files: IndexFiles;
  readonly #loader: MessageLoader;
  readonly #documents = new DocumentReader();
  readonly #waiting = new Map<number, Waiting>();
  #working: Promise<void> | undefined;
  #isClosed = false;

  constructor(deps: Deps, files: IndexFiles) {
    this.#deps = deps;
    this.#files = files;
    this.#loader = new MessageLoader(deps);
  }

  request(account: AccountRef): void {
    const done = this.#waiting.get(account.id)?.done ?? Promise.withResolvers<void>();
    this.#waiting.set(account.id, { account, done, isRenewed: true });
    this.#working ??= this.#work();
  }

  async finished({ id }: AccountRef): Promise<void> {
    await this.#waiting.get(id)?.done.promise;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#documents.close();
    await this.#working;
  }

  async #work(): Promise<void> {
    await yieldToOthers();
    for (const [id, turn] of this.#waiting) {
      turn.isRenewed = false;
      const mayHaveMore = await this.#extractNext(turn.account).catch((err: unknown) => {
        this.#deps.log.warn(
          { err, accountId: id },
          'reading attachments failed, and waits for the next change or query',
        );
        return false;
      });
      const now = this.#waiting.get(id) ?? turn;
      this.#waiting.delete(id);
      if (mayHaveMore || now.isRenewed) this.#waiting.set(id, now);
      else now.done.resolve();
    }
    this.#working = undefined;
  }

  async #extractNext(account: AccountRef): Promise<boolean> {
    if (this.#isClosed) return false;
    const [key] = (await this.#files.status(account.id))?.unextracted ?? [];
    if (key === undefined) return false;

    const reader = this.#deps.mailstore.reader(account);
    const emails = await reader.emails([key]);
    const [whole] = await reader.readMessages(emails).catch((error: unknown) => {
      if (isOutage(error)) throw error;
      return [];
    });
    const { text, faults } = whole ? await this.#documents.read(whole) : { text: '', faults: [] };
    if (this.#isClosed) return false;
    if (faults.length > 0) this.#deps.log.info({ accountId: account.id, faults }, 'an attachment is not searchable');
    const { messages } = await this.#loader.load(account, text === '' ? [] : emails);
    await this.#files.call('addExtracted', [account.id, key, messages, text], [messages.buffer]);
    return true;
  }
}
