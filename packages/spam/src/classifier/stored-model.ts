/** The site's model, which every process follows. It takes no memory until it has learnt something. */
import { promisify } from 'node:util';
import { zstdCompress, zstdDecompress } from 'node:zlib';
import { type Database, type Sql, theRow, transact } from '@postern/platform';
import { type Example, type Lesson, Model } from './model.ts';
import { packFeatures, unpackFeatures } from './pack-features.ts';

/** Told whenever something that judging rests on has changed. */
export const SPAM_CHANNEL = 'spam';
const STEPS_PER_SNAPSHOT = 1000;

export interface Step extends Lesson {
  times: number;
}

interface Row extends Omit<Step, 'features'> {
  version: number;
  /** Set for the snapshot, and null for a step. */
  snapshot: Buffer | null;
  features: Buffer;
}

export class StoredModel {
  readonly #database: Database;
  #model: Model | undefined;
  #version = 0;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Brings the copy in memory up to date, and returns it. */
  async follow(sql: Sql = this.#database): Promise<Model | undefined> {
    const rows = await sql<Row[]>`
      select version, snapshot, 0 as times, 0 as step, false as is_spam, null as features
      from spam_model where version > ${this.#version}
      union all
      select version, null, times, step, is_spam, features from spam_steps where version > ${this.#version}
      order by version`;
    for (const row of rows) {
      const snapshot = row.snapshot && (await promisify(zstdDecompress)(row.snapshot));
      // Another call may have got further meanwhile.
      if (row.version <= this.#version) continue;
      if (snapshot) this.#model = new Model(snapshot);
      else (this.#model ??= new Model()).apply({ ...row, features: unpackFeatures(row.features) }, row.times);
      this.#version = row.version;
    }
    return this.#model;
  }

  /** Commits the steps that `decide` gives, with whatever it writes. It must leave the model as it found it. */
  change(decide: (sql: Sql, model: Model) => Promise<Step[]>): Promise<void> {
    return transact(this.#database, async (sql) => {
      const { model, version, snapshotVersion } = await this.#lock(sql);
      if (version - snapshotVersion >= STEPS_PER_SNAPSHOT) await saveSnapshot(sql, model, version);
      const steps = await decide(sql, model);
      for (const [index, { times, step, isSpam, features }] of steps.entries()) {
        await sql`insert into spam_steps values (${version + index + 1}, ${times}, ${step}, ${isSpam}, ${packFeatures(features)})`;
      }
      await sql`select pg_notify(${SPAM_CHANNEL}, '')`;
    });
  }

  /** Adds examples in bulk, to what has been learnt so far or to nothing. Returns the new model. */
  train(examples: Example[], { afresh = false } = {}): Promise<Model> {
    return transact(this.#database, async (sql) => {
      const { model, version } = await this.#lock(sql);
      const trained = new Model(afresh ? undefined : model.bytes);
      trained.train(examples);
      await saveSnapshot(sql, trained, version + 1);
      if (afresh) await sql`delete from site_lessons`;
      await sql`select pg_notify(${SPAM_CHANNEL}, '')`;
      return trained;
    });
  }

  async #lock(sql: Sql) {
    const row = theRow(await sql<{ version: number }[]>`select version from spam_model for update`);
    const model = (await this.follow(sql)) ?? new Model();
    return { model, version: this.#version, snapshotVersion: row.version };
  }
}

async function saveSnapshot(sql: Sql, model: Model, version: number): Promise<void> {
  await sql`update spam_model set version = ${version}, snapshot = ${await promisify(zstdCompress)(model.bytes)}`;
  await sql`delete from spam_steps where version <= ${version}`;
}
