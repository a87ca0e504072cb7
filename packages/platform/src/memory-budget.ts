import { Budget } from './budget.ts';
import { collectGarbage } from './collect-garbage.ts';

/** V8 frees dead buffers late. Before work this large, the last such work's copies are freed, or they would pile up. */
const HUGE_BYTES = 16 << 20;

/** Bounds the bytes that concurrent work holds in memory. */
export class MemoryBudget extends Budget {
  override spend<T>(bytes: number, work: () => Promise<T>): Promise<T> {
    return super.spend(bytes, () => {
      if (bytes >= HUGE_BYTES) collectGarbage('regular');
      return work();
    });
  }
}
