/**
 * Follows the primary among several PostgreSQL hosts. The primary is the host that has lately had a commit confirmed by
 * a synchronous standby. A host that is frozen, cut off, deposed or without standbys cannot, whatever it says of itself.
 */
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import postgres from 'postgres';
import { describeError, StoreUnavailable } from './errors.ts';

/** Shorter than any failover, so that nobody still reads from the old primary when a new one takes writes. */
const LEASE_MS = 7000;
const RENEW_MS = 1000;
const SEARCH_MS = 300;

export class Primary {
  readonly #hosts: Host[];
  readonly #sockets = new Set<Socket>();
  readonly #closing = new AbortController();
  readonly #firstSearch: Promise<unknown>;
  #current: Host | undefined;
  #lease: NodeJS.Timeout | undefined;

  constructor(urls: string[]) {
    this.#hosts = urls.map((url) => new Host(url));
    this.#firstSearch = Promise.any(this.#hosts.map((host) => this.#renew(host))).catch(() => {});
    for (const host of this.#hosts) void this.#watch(host);
  }

  /**
   * A connection, if this is the primary. After a crash a server shows commits that no standby has yet, so a connection
   * is used only once a later commit has been confirmed.
   */
  async connect(name: string, port: number): Promise<Socket> {
    await this.#firstSearch;
    const host = this.#current;
    if (!host?.isAt(name, port)) {
      throw new StoreUnavailable('database', this.#hosts.map(({ report }) => report).join('; '));
    }
    const socket = connect({ host: name, port, noDelay: true }).on('error', () => {});
    this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)));
    try {
      await Promise.race([once(socket, 'connect'), once(socket, 'close')]);
      await host.confirm();
      if (socket.destroyed) throw new Error('the primary changed');
      return socket;
    } catch (error) {
      socket.destroy();
      throw new StoreUnavailable('database', error);
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    this.#depose();
    await Promise.all(this.#hosts.map((host) => host.close()));
  }

  async #watch(host: Host): Promise<void> {
    await this.#firstSearch;
    while (!this.#closing.signal.aborted) {
      if ((this.#current ?? host) === host) await this.#renew(host).catch(() => {});
      await sleep(this.#current ? RENEW_MS : SEARCH_MS, undefined, this.#closing).catch(() => {});
    }
  }

  async #renew(host: Host): Promise<void> {
    const endsAt = performance.now() + LEASE_MS;
    await host.confirm().catch((error: unknown) => {
      if (this.#current === host) this.#depose();
      throw error;
    });
    if (this.#closing.signal.aborted || (this.#current ??= host) !== host) return;
    clearTimeout(this.#lease);
    this.#lease = setTimeout(() => this.#depose(), Math.max(endsAt - performance.now(), 0));
  }

  /** Whatever waits on these connections fails, and listeners subscribe again. */
  #depose(): void {
    this.#current = undefined;
    clearTimeout(this.#lease);
    for (const socket of this.#sockets) socket.destroy();
  }
}

/** PostgreSQL answers a commit whose wait for standbys was cancelled with success, and this warning. */
export function isCancelledWait(notice: postgres.Notice): boolean {
  return notice.routine === 'SyncRepWaitForLSN';
}

/** Changes nothing, but makes its transaction's commit wait until the standbys have all that came before. */
export function emptyWrite(sql: postgres.ISql): postgres.Fragment {
  return sql`pg_logical_emit_message(true, 'postern', '')`;
}

/** For every connection to a host of a list. */
export const REPLICATED = { synchronous_commit: 'on' };

class Host {
  /** For the operator: why it is not the primary, if it is not. */
  report = '';
  readonly #probe: postgres.Sql;
  #cancelledWaits = 0;

  constructor(url: string) {
    this.#probe = postgres(url, {
      max: 1,
      idle_timeout: 5,
      connect_timeout: 3,
      // A backend that waits for a standby does not notice that its client has left. Cancelled, it does not pile up.
      query_timeout: 4,
      cancel_timeout: 1,
      backoff: () => SEARCH_MS / 1000,
      fetch_types: false,
      onnotice: (notice) => (this.#cancelledWaits += Number(isCancelledWait(notice))),
      connection: { application_name: 'postern probe', client_min_messages: 'warning', ...REPLICATED },
    });
  }

  isAt(name: string, port: number): boolean {
    const { options } = this.#probe;
    return options.host[0] === name && options.port[0] === port;
  }

  async confirm(): Promise<void> {
    const sql = this.#probe;
    const cancelledBefore = this.#cancelledWaits;
    try {
      const written = await sql`
        select ${emptyWrite(sql)} where not pg_is_in_recovery() and current_setting('synchronous_standby_names') <> ''`;
      if (written.length === 0) throw new Error('is a standby, or has no synchronous_standby_names');
      if (this.#cancelledWaits > cancelledBefore) throw new Error('no standby confirms its commits');
      this.report = `${sql.options.host[0]}: has confirmed no commit lately`;
    } catch (error) {
      this.report = `${sql.options.host[0]}: ${describeError(error)}`;
      throw error;
    }
  }

  close(): Promise<void> {
    return this.#probe.end({ timeout: 0 });
  }
}
