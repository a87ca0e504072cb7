export interface GroupLimits<Item> {
  maxItems: number;
  /** A group stays within this weight, unless one item alone is heavier. */
  maxWeight?: number;
  weigh?: (item: Item) => number;
}

interface Waiting<Item> {
  item: Item;
  done: PromiseWithResolvers<void>;
}

/**
 * Makes one `commit` serve many callers. What arrives while a commit is in flight forms the next; there is no timer,
 * so a lone item waits for nothing. Each caller's promise settles as its group's commit does.
 */
export function groupCommit<Item>(
  commit: (items: Item[]) => Promise<void>,
  { maxItems, maxWeight = Infinity, weigh = () => 0 }: GroupLimits<Item>,
): (item: Item) => Promise<void> {
  const waiting: Waiting<Item>[] = [];
  let isRunning = false;

  function takeGroup(): Waiting<Item>[] {
    let weight = 0;
    const firstLeft = waiting.findIndex(({ item }, index) => {
      weight += weigh(item);
      return index === maxItems || (index > 0 && weight > maxWeight);
    });
    return waiting.splice(0, firstLeft === -1 ? waiting.length : firstLeft);
  }

  async function run(): Promise<void> {
    while (waiting.length > 0) {
      const group = takeGroup();
      const outcome = Promise.try(
        commit,
        group.map(({ item }) => item),
      );
      for (const { done } of group) done.resolve(outcome);
      await Promise.allSettled([outcome]);
    }
    isRunning = false;
  }

  return (item) => {
    const done = Promise.withResolvers<void>();
    waiting.push({ item, done });
    if (!isRunning) setImmediate(() => void run());
    isRunning = true;
    return done.promise;
  };
}

/** A `groupCommit` for each shard, so that one whose commit hangs holds up no other. */
export function groupCommitBy<Item>(
  shardOf: (item: Item) => number,
  commit: (items: Item[], shard: number) => Promise<void>,
  limits: GroupLimits<Item>,
): (item: Item) => Promise<void> {
  const commits: ((item: Item) => Promise<void>)[] = [];
  return (item) => {
    const shard = shardOf(item);
    return (commits[shard] ??= groupCommit((items) => commit(items, shard), limits))(item);
  };
}
