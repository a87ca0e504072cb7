/** Addresses and networks that are turned away for a while. They are rows, so that every node and the operator see them. */
import { isIP } from 'node:net';
import { type Database, type Place, placeOf, PosternError } from '@postern/platform';
import { Refreshed } from '../refreshed.ts';

export interface Ban {
  /** An address or a network, as `placeOf` writes it. */
  address: string;
  until: number;
  reason: string;
}

const CHANNEL = 'bans';

export class Bans {
  readonly #database: Database;
  readonly #current: Refreshed<Map<string, Ban>>;

  constructor(database: Database) {
    this.#database = database;
    this.#current = new Refreshed(async () => new Map((await this.list()).map((ban) => [ban.address, ban])));
  }

  /** From now on, what other processes change is seen at once. */
  async watch(): Promise<void> {
    const outdate = () => this.#current.outdate();
    await this.#database.listen(CHANNEL, outdate, outdate);
  }

  async on({ address, network }: Place): Promise<Ban | undefined> {
    const bans = await this.#current.get();
    return [bans.get(address), bans.get(network)].find((ban) => ban && ban.until > Date.now());
  }

  async list(): Promise<Ban[]> {
    return this.#database<Ban[]>`select * from edge_bans where until > ${Date.now()} order by address`;
  }

  async add({ address, until, reason }: Ban): Promise<void> {
    const sql = this.#database;
    await sql.batch([
      sql`delete from edge_bans where until <= ${Date.now()}`,
      sql`insert into edge_bans values (${address}, ${until}, ${reason}) on conflict do nothing`,
      sql`select pg_notify(${CHANNEL}, '')`,
    ]);
    this.#current.outdate();
  }

  /** Lifts the ban of this name, or those that cover this address. Returns their names. */
  async lift(given: string): Promise<string[]> {
    const sql = this.#database;
    const { address, network } = isIP(given) ? placeOf(given) : { address: given, network: given };
    const lifted = await sql<{ address: string }[]>`
      delete from edge_bans where address in (${address}, ${network}) and until > ${Date.now()}
      returning address, pg_notify(${CHANNEL}, '')`;
    if (lifted.length === 0) throw new PosternError('noSuchBan', `${given} is not banned. See \`postern ban list\`.`);
    return lifted.map((ban) => ban.address);
  }
}
