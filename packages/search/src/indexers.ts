/**
 * All running indexers as one. Each enters itself in the database, and an account belongs to the one whose id scores
 * highest with it (rendezvous hashing), so one that comes or goes moves only its own share. If that one does not
 * answer, the next is asked, and builds the index that it lacks.
 */
import type { AccountRef } from '@postern/mailstore';
import { type Database, errorCode, type MasterKey, PosternError, shortHash } from '@postern/platform';
import type { Fragment, IndexFilter } from './filter.ts';
import type { Indexer } from './indexer.ts';
import { remoteIndexer } from './remote-calls.ts';

export const HEARTBEAT_MS = 20_000;

interface Member {
  id: string;
  url: string;
}

export class Indexers implements Indexer {
  readonly #database: Database;
  readonly #masterKey: MasterKey;
  #local: (Member & { indexer: Indexer }) | undefined;
  #members: Member[] = [];
  #readAt = 0;

  constructor({ database, masterKey }: { database: Database; masterKey: MasterKey }) {
    this.#database = database;
    this.#masterKey = masterKey;
  }

  find(account: AccountRef, filter: IndexFilter) {
    return this.#ask(account, (indexer, ref) => indexer.find(ref, filter));
  }

  findFragment(account: AccountRef, fragment: Fragment) {
    return this.#ask(account, (indexer, ref) => indexer.findFragment(ref, fragment));
  }

  discard(account: AccountRef) {
    return this.#ask(account, (indexer, ref) => indexer.discard(ref));
  }

  advance(account: AccountRef) {
    return this.#ask(account, (indexer, ref) => indexer.advance(ref));
  }

  /** Enters this thread's indexer, which is then called directly. To be repeated every `HEARTBEAT_MS`. */
  async announce({ id, url }: Member, indexer: Indexer): Promise<void> {
    this.#local = { id, url, indexer };
    await this.#database`
      insert into indexers (id, url) values (${id}, ${url})
      on conflict (id) do update set url = excluded.url, seen_at = now()`;
    await this.#refresh();
  }

  /** After a restore: those that the backup lists belong to the original, which may still be running. */
  async forgetAll(): Promise<void> {
    await this.#database`delete from indexers`;
  }

  async withdraw(): Promise<void> {
    const id = this.#local?.id ?? '';
    this.#local = undefined;
    await this.#database`delete from indexers where id = ${id} or seen_at < now() - interval '1 day'`;
  }

  async isAnyRunning(): Promise<boolean> {
    await this.#refresh();
    return this.#members.length > 0;
  }

  /** Whether the account belongs to this thread's indexer. */
  isHeldHere(accountId: number): boolean {
    return this.#ranked(accountId)[0]?.id === this.#local?.id;
  }

  async #ask<T>(
    { id, shard }: AccountRef,
    question: (indexer: Indexer, account: AccountRef) => Promise<T>,
  ): Promise<T> {
    // The second round is for an indexer that has started, or moved, since the list was read.
    for (const isStale of [Date.now() - this.#readAt > 2 * HEARTBEAT_MS, true]) {
      if (isStale) await this.#refresh();
      for (const member of this.#ranked(id)) {
        const indexer =
          member.id === this.#local?.id ? this.#local.indexer : remoteIndexer(member.url, this.#masterKey);
        try {
          return await question(indexer, { id, shard });
        } catch (error) {
          if (errorCode(error) !== 'indexerUnreachable') throw error;
        }
      }
    }
    throw new PosternError('searchUnavailable', 'No indexer answers. Search needs a server with the role "indexer".');
  }

  #ranked(accountId: number): Member[] {
    if (this.#members.length < 2) return this.#members;
    const scoreOf = ({ id }: Member) => shortHash(`${id} ${accountId}`);
    return this.#members.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  }

  async #refresh(): Promise<void> {
    this.#members = await this.#database<Member[]>`
      select id, url from indexers where seen_at > now() - make_interval(secs => ${(3 * HEARTBEAT_MS) / 1000})`;
    this.#readAt = Date.now();
  }
}
