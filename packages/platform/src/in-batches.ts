interface BatchLimits<Item> {
  maxItems: number;
  /** The item that reaches this weight ends its batch. */
  maxWeight?: number;
  weigh?: (item: Item) => number;
}

/** Gathers items into batches of bounded count and weight, holding one batch at a time. */
export async function* inBatches<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
  { maxItems, maxWeight = Infinity, weigh = () => 0 }: BatchLimits<Item>,
): AsyncGenerator<Item[]> {
  let batch: Item[] = [];
  let weight = 0;
  for await (const item of items) {
    batch.push(item);
    weight += weigh(item);
    if (batch.length < maxItems && weight < maxWeight) continue;
    yield batch;
    [batch, weight] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
