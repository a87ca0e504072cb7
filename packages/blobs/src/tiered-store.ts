import { MissingObject } from './missing-object.ts';
import type { ObjectStore } from './object-store.ts';

/**
 * New objects go to `hot`, and old ones move to `cold`. One is in the cold store before it leaves the hot one, and
 * everything looks at the hot one first, so an object on its way is never missed.
 */
export function withColdStore(hot: ObjectStore, cold: ObjectStore): ObjectStore {
  return {
    ...hot,
    tiers: {
      hot,
      cold,
      async makeCold(name) {
        await cold.put(name, [await hot.get(name)]);
        await hot.delete(name);
      },
    },
    get: (name, range) =>
      hot.get(name, range).catch((error: unknown) => {
        if (error instanceof MissingObject && canBeCold(name)) return cold.get(name, range);
        throw error;
      }),
    async delete(name) {
      await hot.delete(name);
      if (canBeCold(name)) await cold.delete(name);
    },
    async *list(folder) {
      yield* hot.list(folder);
      if (canBeCold(folder)) for await (const stored of cold.list(folder)) yield { ...stored, isCold: true };
    },
    close() {
      hot.close();
      cold.close();
    },
  };
}

/** So that taking mail never waits for the cold store. */
function canBeCold(name: string): boolean {
  return name.startsWith('blobs');
}
