/**
 * Adds the text of PDF and DOCX attachments to messages that are already indexed. The index lists the messages that
 * wait, so a restart loses none. Accounts take turns, one message each, in the order of keys.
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
  turn: PromiseWithResolvers<boolean>;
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
    void this.nextTurn(account);
  }

  /** Resolves when the account has had a turn, with whether that read a message. */
  nextTurn(account: AccountRef): Promise<boolean> {
    const turn = this.#waiting.get(account.id)?.turn ?? Promise.withResolvers<boolean>();
    this.#waiting.set(account.id, { account, turn, isRenewed: true });
    this.#working ??= this.#work();
    return turn.promise;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#documents.close();
    await this.#working;
  }

  async #work(): Promise<void> {
    await yieldToOthers();
    for (const [id, waiting] of this.#waiting) {
      waiting.isRenewed = false;
      const hasRead = await this.#extractNext(waiting.account).catch((err: unknown) => {
        this.#deps.log.warn(
          { err, accountId: id },
          'reading attachments failed, and waits for the next change or query',
        );
        return false;
      });
      const { account, turn, isRenewed } = this.#waiting.get(id) ?? waiting;
      this.#waiting.delete(id);
      if (hasRead || isRenewed) this.request(account);
      turn.resolve(hasRead);
    }
    this.#working = undefined;
  }

  async #extractNext(account: AccountRef): Promise<boolean> {
    if (this.#isClosed) return false;
    const key = (await this.#files.status(account.id))?.firstUnextracted;
    if (!key) return false;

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
