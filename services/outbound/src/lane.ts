/** The mail for one host, whatever its domains: the jobs that wait, the open connections, and the pace. */
import { type HostPace, type Outcome, pauseHost, rewriteSender } from '@postern/outbox';
import { openSession } from './connect.ts';
import { type Content, type Contents, SMALL_BYTES, storeSetback } from './contents.ts';
import { betterOf, fallbackFor } from './fall-back.ts';
import { type Job, type Jobs, outcomeFor, type Outcomes } from './jobs.ts';
import type { TlsWish } from './judge-tls.ts';
import type { OutboundDeps } from './outbound.ts';
import { Pace } from './pace.ts';
import type { Route } from './router.ts';
import { Interrupted, type Session } from './session.ts';
import { Setback } from './setback.ts';

/** How many jobs are claimed ahead for each connection, so that none waits for the database. */
const JOBS_PER_CONNECTION = 4;

export interface Crew {
  deps: OutboundDeps;
  jobs: Jobs;
  contents: Contents;
  /** Aborted when connections must end now. */
  hangUp: AbortSignal;
}

interface Task {
  job: Job;
  route: Route;
}

export class Lane {
  readonly host: string;
  readonly pace: Pace;
  /** The destinations that are claiming mail for this lane. */
  feeds = 0;
  lastUsedAt = performance.now();
  /** Pauses that are not yet in the database. */
  unsavedPauses = 0;
  readonly #crew: Crew;
  readonly #waiting: Task[] = [];
  readonly #idle: { session: Session; key: string }[] = [];
  /** Not asked again while the lane is open, or each message that is put off would hold a connection's place for long. */
  readonly #deadFallbacks = new Set<string>();
  #hungry: (() => void)[] = [];
  #active = 0;
  #talking = 0;
  #isClosed = false;

  constructor(crew: Crew, host: string, pace: HostPace) {
    this.#crew = crew;
    this.host = host;
    this.pace = new Pace(pace);
  }

  get isIdle(): boolean {
    return this.feeds === 0 && this.#active === 0 && this.#waiting.length === 0;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** Waits until the lane wants more mail, and says how much of it one destination should bring. */
  async room(): Promise<number> {
    if (!this.#wantsMore()) await new Promise<void>((resolve) => this.#hungry.push(resolve));
    return Math.ceil((this.pace.limit * JOBS_PER_CONNECTION) / Math.max(this.feeds, 1));
  }

  add(jobs: Job[], route: Route): void {
    for (const job of jobs) {
      this.#waiting.push({ job, route });
      // Reading and signing overlap with the sending of earlier messages.
      if (this.pace.isReachable && job.entry.size <= SMALL_BYTES / 4)
        this.#crew.contents.load(job.entry).catch(() => {});
    }
    this.#pump();
  }

  /** Transactions that have begun go on. All other mail is given back. */
  close(): void {
    this.#isClosed = true;
    this.#pump();
  }

  #wantsMore(): boolean {
    return this.#isClosed || this.#waiting.length <= (this.pace.limit * JOBS_PER_CONNECTION) / 2;
  }

  #pump(): void {
    const { jobs } = this.#crew;
    const { isPaused } = this.pace;
    if (this.#isClosed) void jobs.giveBack(this.#waiting.splice(0).map(({ job }) => job));
    if (isPaused) this.#deferPaused();
    const isResting = isPaused && this.#waiting.length === 0;
    this.#trimIdle(this.#isClosed || isResting ? 0 : this.pace.limit - this.#talking);

    while (this.#active < this.pace.limit) {
      const task = this.#waiting.shift();
      if (!task) break;
      void this.#run(task);
    }
    if (this.#wantsMore()) for (const resolve of this.#hungry.splice(0)) resolve();
    this.lastUsedAt = performance.now();
  }

  #deferPaused(): void {
    for (const task of this.#waiting.splice(0)) {
      const pause = this.pace.pause(task.route);
      if (pause) void this.#crew.jobs.finish(task.job, pause);
      else this.#waiting.push(task);
    }
  }

  async #run(task: Task): Promise<void> {
    const { job } = task;
    const { jobs } = this.#crew;
    const { epoch } = this.pace;
    this.#active++;
    try {
      const outcomes = await this.#attempt(task, epoch);
      const each = job.entry.recipients.map((recipient) => outcomeFor(recipient, outcomes));
      this.#savePause(task, this.pace.heard(each, epoch));
      void jobs.finish(job, this.#withPause(task, outcomes));
    } catch (error) {
      this.#recover(task, storeSetback(error), epoch);
    }
    this.#active--;
    this.#pump();
  }

  #recover(task: Task, setback: Setback, epoch: number): void {
    const { jobs, hangUp } = this.#crew;
    const { outcome, isHostDown } = setback;
    if (!task.job.isOurs || hangUp.aborted) return void jobs.giveBack([task.job]);

    const pause = this.pace.heard([outcome], epoch);
    if (!pause && isHostDown && this.pace.isReachable && this.#active > 1) {
      // The host takes no more connections than it has. The message waits for one of those.
      this.pace.slowDown(epoch);
      this.#waiting.unshift(task);
      return;
    }
    this.#savePause(task, pause ?? (isHostDown ? this.pace.down(task.route, outcome) : undefined));
    void jobs.finish(task.job, this.#withPause(task, outcome));
  }

  /** Mail that met a rate limit comes back when the pause ends. */
  #withPause({ route }: Task, outcomes: Outcomes): Outcomes {
    const waitUntil = this.pace.pause(route)?.waitUntil;
    if (waitUntil === undefined) return outcomes;
    return (recipient) => ({
      ...outcomeFor(recipient, outcomes),
      notBefore: waitUntil,
    });
  }

  async #attempt({ job, route }: Task, epoch: number): Promise<Outcomes> {
    const first = await this.#transact(job, route);
    const each = job.entry.recipients.map((recipient) => outcomeFor(recipient, first));
    const fallback = fallbackFor(route, each);
    if (!fallback || this.#deadFallbacks.has(fallback.signature)) return first;

    this.pace.heard(each, epoch);
    const second = await this.#transact(job, fallback).catch((error: unknown) => {
      const { outcome, isHostDown } = storeSetback(error);
      if (isHostDown) this.#deadFallbacks.add(fallback.signature);
      return outcome;
    });
    return (recipient) => betterOf(outcomeFor(recipient, first), outcomeFor(recipient, second));
  }

  async #transact(job: Job, route: Route): Promise<Outcomes> {
    const { contents, deps } = this.#crew;
    const { kind, sender, details } = job.entry;
    const from = kind === 'forward' ? rewriteSender(deps.outbox.parts.masterKey, sender, details.domain) : sender;
    const content = await contents.load(job.entry);
    const wish = wishOf(job, content);
    const key = `${wish} ${route.signature}`;

    for (;;) {
      if (!job.isOurs) throw new Setback({ status: '4.3.0', reply: 'The claim has ended.' });
      const session = await this.#sessionFor(route, wish, key);
      try {
        const { source } = session.hop;
        if (source && !(await deps.outbox.routes.spend(source))) {
          for (const each of route.sources) if (each.address === source.address) each.sentToday = Infinity;
          session.close();
          continue;
        }
        const send = (form: Content) => session.send(job, from, form);
        // A forward goes as it came, since converting it would break its author's signature.
        const needsConverting = content.has8BitData && !session.offers('8BITMIME') && kind !== 'forward';
        return await (needsConverting ? contents.inSevenBit(job.entry, send) : send(content));
      } catch (error) {
        // A server may end a connection that has waited, or after so many messages. That is no fault of this one.
        if (!(error instanceof Interrupted && session.isReused)) throw error;
      } finally {
        this.#talking--;
        if (session.isUsable) this.#idle.push({ session, key });
        else session.close();
      }
    }
  }

  async #sessionFor(route: Route, wish: TlsWish, key: string): Promise<Session> {
    const index = this.#idle.findLastIndex((idle) => idle.key === key && idle.session.isUsable);
    const [idle] = index === -1 ? [] : this.#idle.splice(index, 1);
    this.#talking++;
    if (idle) return idle.session;

    this.#trimIdle(this.pace.limit - this.#talking);
    const sources = route.sources.filter(({ cap, sentToday }) => cap === null || sentToday < cap);
    try {
      const session = await openSession(this.#crew.deps, { route, wish, sources, signal: this.#crew.hangUp });
      this.pace.connected();
      this.#pump();
      return session;
    } catch (error) {
      this.#talking--;
      throw error;
    }
  }

  #trimIdle(keep: number): void {
    const surplus = this.#idle.length - Math.max(keep, 0);
    for (const { session } of this.#idle.splice(0, Math.max(surplus, 0))) session.close();
  }

  #savePause({ route }: Task, cause: Outcome | undefined): void {
    if (!cause) return;
    const { log, outbox } = this.#crew.deps;
    const { status, reply } = cause;
    const { pausedUntil: until, deadHosts } = this.pace.state;
    log.warn({ host: this.host, reply, until: new Date(until) }, 'leaving a host alone');
    this.unsavedPauses++;
    void pauseHost(outbox.parts.database, this.host, { until, status, reply, deadHosts, destination: route.domain })
      .catch((err: unknown) => log.warn({ err, host: this.host }, 'cannot save a pause'))
      .finally(() => this.unsavedPauses--);
  }
}

/** RFC 8689 §4.1: REQUIRETLS overrules the header field. */
function wishOf({ entry }: Job, { waivesTls }: Content): TlsWish {
  if (entry.details.requireTls) return 'required';
  return waivesTls ? 'waived' : 'none';
}
