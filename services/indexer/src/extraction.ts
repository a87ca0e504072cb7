/**
 * Adds the text of PDF and DOCX attachments to messages that are already indexed. The index lists the messages that
 * wait, so a restart loses none. Accounts take turns, one message each.
 */
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { type AccountRef, type Mailstore, readInBatches } from '@postern/mailstore';
import { isOutage, type Log } from '@postern/platform';
import type { IndexFiles } from '@postern/search';
import { DocumentReader } from './document-reader.ts';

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
  readonly #documents = new DocumentReader();
  readonly #waiting = new Map<number, Waiting>();
  #working: Promise<void> | undefined;
  #isClosed = false;

  constructor(deps: Deps, files: IndexFiles) {
    this.#deps = deps;
    this.#files = files;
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

    const message = await this.#readMessage(account, key);
    const { text, faults } = message ? await this.#documents.read(message) : { text: '', faults: [] };
    if (this.#isClosed) return false;
    if (faults.length > 0) this.#deps.log.info({ accountId: account.id, faults }, 'an attachment is not searchable');
    await this.#files.call('addExtracted', [account.id, key, text === '' ? null : message, text]);
    return true;
  }

  async #readMessage(account: AccountRef, key: number): Promise<Buffer | null> {
    const reader = this.#deps.mailstore.reader(account);
    const messages: Buffer[] = [];
    await readInBatches(reader, await reader.emails([key]), (_, raw) => messages.push(raw)).catch((error: unknown) => {
      if (isOutage(error)) throw error;
    });
    return messages[0] ?? null;
  }
}
