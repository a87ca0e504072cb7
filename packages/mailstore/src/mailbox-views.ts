import { LRUCache } from 'lru-cache';
import type { AccountReader } from './account-reader.ts';
import { MailboxView } from './mailbox-view.ts';

const KEPT_ENTRIES = 300_000;
const KEPT_MS = 10 * 60_000;
/** What a view weighs by itself, in entries. */
const VIEW_WEIGHT = 50;

/** Gives everyone the same view of a mailbox. A view lives while it is held, and for a while after it was last opened. */
export class MailboxViews {
  readonly #living = new Map<string, WeakRef<MailboxView>>();
  readonly #kept = new LRUCache<string, MailboxView>({
    maxSize: KEPT_ENTRIES,
    sizeCalculation: ({ entries }) => VIEW_WEIGHT + entries.length,
    ttl: KEPT_MS,
    ttlAutopurge: true,
  });
  readonly #collected = new FinalizationRegistry<string>((name) => {
    if (!this.#living.get(name)?.deref()) this.#living.delete(name);
  });

  /** The mailbox as it is now. */
  async open(reader: AccountReader, mailboxId: number): Promise<MailboxView> {
    const name = `${reader.accountId} ${mailboxId}`;
    let view = this.#living.get(name)?.deref();
    if (view) await view.refresh(performance.now());
    if (!view || view.isGone) {
      view = new MailboxView(reader, mailboxId);
      this.#living.set(name, new WeakRef(view));
      this.#collected.register(view, name);
      await view.refresh(performance.now());
    }
    this.#kept.set(name, view);
    return view;
  }
}
