import { collectGarbage } from './collect-garbage.ts';

/** V8 frees dead buffers late. Before work this large, the last such work's copies are freed, or they would pile up. */
const HUGE_BYTES = 16 << 20;

/** Bounds the bytes that concurrent work holds in memory. First come, first served; work larger than the budget runs alone. */
export class MemoryBudget {
  readonly #total: number;
  readonly #waiting: { bytes: number; admit: () => void }[] = [];
  #held = 0;

  constructor(totalBytes: number) {
    this.#total = totalBytes;
  }

  async spend<T>(bytes: number, work: () => Promise<T>): Promise<T> {
    await new Promise<void>((admit) => {
      this.#waiting.push({ bytes, admit });
      this.#admit();
    });
    try {
      if (bytes >= HUGE_BYTES) collectGarbage('regular');
      return await work();
    } finally {
      this.#held -= bytes;
      this.#admit();
    }
  }

  #admit(): void {
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      if (this.#held > 0 && this.#held + next.bytes > this.#total) return;
      this.#waiting.shift();
      this.#held += next.bytes;
      next.admit();
    }
  }
}
