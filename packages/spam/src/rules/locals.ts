import type { Directory } from '@postern/directory';
import { Lookalikes, skeletonOf } from './lookalikes.ts';

interface Person {
  id: number;
  address: string;
  name: string;
}

/** The domains and people of this server, whom a stranger may try to pass for. */
export class Locals {
  readonly domains: ReadonlySet<string>;
  readonly lookalikes: Lookalikes;
  readonly #byName: Map<string, Person[]>;

  constructor(domains: string[], people: Person[]) {
    this.domains = new Set(domains);
    this.lookalikes = new Lookalikes(domains);
    // One word, such as "Ann" or "Support", is too common to be anybody's own.
    const named = people.filter(({ name }) => /\p{L}[\s,]+\p{L}/u.test(name) && nameKey(name).includes(' '));
    this.#byName = Map.groupBy(named, ({ name }) => nameKey(name));
  }

  static async load(directory: Directory): Promise<Locals> {
    const [domains, people] = await Promise.all([directory.domains.list(), directory.accounts.list()]);
    return new Locals(
      domains.map(({ name }) => name),
      people,
    );
  }

  /** Whatever the order, case, accents and punctuation of the words, and without a remark in brackets. */
  named(name: string): Person[] {
    return this.#byName.size === 0 ? [] : (this.#byName.get(nameKey(name)) ?? []);
  }
}

function nameKey(name: string): string {
  const words = skeletonOf(name.slice(0, 200).replace(/\(.*\)/, '')).match(/\p{L}{2,}|\p{Script=Han}/gu) ?? [];
  return words.sort().join(' ');
}
