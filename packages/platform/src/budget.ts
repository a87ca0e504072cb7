import { StoreUnavailable } from './errors.ts';

/** Work that has waited `ms` is refused, as in an outage of `store`. */
interface Patience {
  store: string;
  ms: number;
}

interface Waiter {
  amount: number;
  admit: () => void;
}

/** Bounds what concurrent work holds. First come, first served; work larger than the budget runs alone. */
export class Budget {
  readonly #total: number;
  readonly #patience: Patience | undefined;
  readonly #waiting = new Set<Waiter>();
  #held = 0;

  constructor(total: number, patience?: Patience) {
    this.#total = total;
    this.#patience = patience;
  }

  async spend<T>(amount: number, work: () => Promise<T>): Promise<T> {
    if (this.#waiting.size === 0 && this.#fits(amount)) this.#held += amount;
    else await this.#wait(amount);
    try {
      return await work();
    } finally {
      this.#held -= amount;
      this.#admit();
    }
  }

  #wait(amount: number): Promise<void> {
    return new Promise((resolve, reject) => {
      const giveUp = ({ store }: Patience) => {
        this.#waiting.delete(waiter);
        reject(new StoreUnavailable(store, 'too much work is waiting for it'));
        this.#admit();
      };
      const timer = this.#patience && setTimeout(giveUp, this.#patience.ms, this.#patience);
      const admit = () => {
        clearTimeout(timer);
        resolve();
      };
      const waiter = { amount, admit };
      this.#waiting.add(waiter);
    });
  }

  #admit(): void {
    for (const next of this.#waiting) {
      if (!this.#fits(next.amount)) return;
      this.#waiting.delete(next);
      this.#held += next.amount;
      next.admit();
    }
  }

  #fits(amount: number): boolean {
    return this.#held === 0 || this.#held + amount <= this.#total;
  }
}
