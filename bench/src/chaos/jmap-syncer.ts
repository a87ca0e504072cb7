import { connectJmap } from '../clients/jmap.ts';
import { type Copy, nextReader, type Syncer } from './syncer.ts';

interface Changes {
  newState: string;
  hasMoreChanges: boolean;
  created: string[];
  updated: string[];
  destroyed: string[];
}

interface Emails {
  state: string;
  list: { id: string; size: number; receivedAt: string; keywords: object; mailboxIds: object }[];
}

const PROPERTIES = ['size', 'receivedAt', 'keywords', 'mailboxIds'];
const PAGE = 2000;

/** Follows Email/changes (RFC 8620 §5.2), and flags mail. */
export class JmapSyncer implements Syncer {
  readonly name: string;
  readonly copy: Copy = new Map();
  readonly anomalies: string[] = [];
  readonly #user: string;
  readonly #flagged = new Set<string>();
  #state: string | undefined;
  #newest: string | undefined;

  constructor(user: string) {
    this.name = `JMAP client of ${user}`;
    this.#user = user;
  }

  /** The first call must find the account empty. */
  async sync(): Promise<void> {
    const jmap = await this.#connect();
    this.#state ??= (await jmap.call<[Emails]>(['Email/get', { ids: [] }]))[0].state;
    for (let hasMore = true; hasMore;) {
      const [changes]: [Changes] = await jmap
        .call<[Changes]>(['Email/changes', { sinceState: this.#state, maxChanges: PAGE }])
        .catch((error: unknown) => {
          if (String(error).includes('cannotCalculateChanges')) this.anomalies.push(`${this.#state} was not known`);
          throw error;
        });
      const ids = [...changes.created, ...changes.updated];
      if (ids.length > 0)
        enter(this.copy, ...(await jmap.call<[Emails]>(['Email/get', { ids, properties: PROPERTIES }])));
      for (const id of changes.destroyed) this.copy.delete(id);
      this.#newest = changes.created.at(-1) ?? this.#newest;
      this.#state = changes.newState;
      hasMore = changes.hasMoreChanges;
    }
  }

  async touch(): Promise<void> {
    const id = this.#newest;
    if (id === undefined || this.#flagged.has(id)) return;
    const jmap = await this.#connect();
    const update = { [id]: { 'keywords/$flagged': true } };
    const [{ updated }] = await jmap.call<[{ updated: object | null }]>(['Email/set', { update }]);
    if (updated && id in updated) this.#flagged.add(id);
  }

  async fetchAfresh(): Promise<Copy> {
    const jmap = await this.#connect();
    const fresh: Copy = new Map();
    for (let count = PAGE; count > 0;) {
      const [, emails] = await jmap.call<[unknown, Emails]>(
        ['Email/query', { position: fresh.size, limit: PAGE }],
        ['Email/get', { '#ids': { resultOf: '0', name: 'Email/query', path: '/ids' }, properties: PROPERTIES }],
      );
      enter(fresh, emails);
      count = emails.list.length;
    }
    for (const id of this.#flagged)
      if (!fresh.get(id)?.includes('$flagged')) this.anomalies.push(`${id} lost its flag`);
    return fresh;
  }

  #connect() {
    return connectJmap(nextReader(8080), this.#user);
  }
}

function enter(copy: Copy, { list }: Emails): void {
  for (const { id, size, receivedAt, keywords, mailboxIds } of list) {
    copy.set(id, [size, receivedAt, ...Object.keys({ ...keywords, ...mailboxIds }).sort()].join(' '));
  }
}
