/** One service of the compose file, run from this machine's programs in namespaces of its own. Its disks are tmpfs. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync, readlinkSync, statfsSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { kill, withoutRoot } from '@postern/embedded';
import type { Service } from './compose.ts';
import { sh, until } from './shell.ts';

export const VOLUMES = '/run/volumes';
export const LOGS = '/run/logs';
const DISK = 'size=6g';
const RESTART_MS = 2000;
/** Process 1: it passes SIGTERM on, and reaps orphans. */
const INIT = `"$@" & trap 'kill $!; wait $!; exit' TERM; wait $!`;

const runner = withoutRoot();

export async function createVolumes(services: Service[]): Promise<void> {
  const named = services.flatMap(({ volumes }) => volumes).filter(({ type }) => type === 'volume');
  for (const name of new Set(named.map(({ source }) => source))) {
    await sh(`mkdir -p "$1"; mount -t tmpfs -o ${DISK},mode=755 disk "$1"`, `${VOLUMES}/${name}`);
  }
}

export class Container {
  readonly name: string;
  readonly address: string;
  /** Added to the service's own. */
  readonly environment: Record<string, string | undefined>;
  readonly #service: Service;
  #isWanted = false;
  #running: Promise<unknown> = Promise.resolve();

  constructor(service: Service, address: string, environment: Record<string, string | undefined>) {
    this.name = service.name;
    this.address = address;
    this.environment = environment;
    this.#service = service;
  }

  /** The volume that has the service's name. */
  get disk(): string {
    return `${VOLUMES}/${this.name}`;
  }

  /** Like Compose, it starts the program again whenever that ends by itself. */
  start(): void {
    this.#isWanted = true;
    this.#running = (async () => {
      while (this.#isWanted) {
        await this.run();
        if (this.#isWanted) await sleep(RESTART_MS);
      }
    })();
  }

  /** Runs once, and resolves with whether it succeeded. */
  async run(command = this.#service.command ?? []): Promise<boolean> {
    const { entrypoint, environment, user, volumes } = this.#service;
    const mounts = volumes.map(({ type, source, target }) => {
      // Only under /srv can mount points be made without touching the machine.
      const place = target.startsWith('/srv/') ? target : `/srv${target}`;
      return `mkdir ${place}; mount --bind '${type === 'bind' ? source : `${VOLUMES}/${source}`}' ${place}`;
    });
    const setUp = [
      `echo ${this.name} >/proc/sys/kernel/hostname`,
      'mount -t tmpfs srv /srv',
      'mount -t tmpfs shm /dev/shm',
    ];
    const [program = '', ...args] = [...entrypoint, ...command];
    if (user) runner.claim(this.disk);
    const namespaces = ['--mount', '--uts', '--ipc', '--pid', '--fork', '--kill-child', '--mount-proc'];
    const script = [...setUp, ...mounts, 'set +e', INIT].join('\n');
    const invocation = user ? runner.command(program, args).flat() : [program, ...args];
    const log = openSync(`${LOGS}/${this.name}.log`, 'a');
    const child = spawn(
      'nsenter',
      [`--net=/run/netns/${this.name}`, 'unshare', ...namespaces, 'sh', '-ec', script, 'init', ...invocation],
      { cwd: '/', env: { ...environment, ...this.environment }, stdio: ['ignore', log, log] },
    );
    closeSync(log);
    return (await once(child, 'exit'))[0] === 0;
  }

  /** SIGKILL, for every process. */
  async kill(): Promise<void> {
    this.#isWanted = false;
    await until(`${this.name} to die`, () => this.signal('SIGKILL') === 0);
    await this.#running;
  }

  /** SIGTERM, as for an upgrade. */
  async stop(): Promise<void> {
    this.#isWanted = false;
    const [, init] = this.processes();
    if (init) process.kill(init, 'SIGTERM');
    await this.#running;
  }

  /** Returns how many processes there were. */
  signal(signal: NodeJS.Signals): number {
    const pids = this.processes();
    for (const pid of pids) kill(pid, signal);
    return pids.length;
  }

  /** Oldest first. */
  processes(): number[] {
    const ours = `net:[${statSync(`/run/netns/${this.name}`).ino}]`;
    const pids = readdirSync('/proc').map(Number).filter(Boolean);
    return pids.filter((pid) => ignoringExit(() => readlinkSync(`/proc/${pid}/ns/net`)) === ours);
  }

  async wipeDisk(): Promise<void> {
    await sh('find "$1" -mindepth 1 -delete', this.disk);
  }

  /** Resolves with the function that makes room again. */
  async fillDisk(): Promise<() => Promise<unknown>> {
    const { blocks, bfree, bsize } = statfsSync(this.disk);
    const size = (blocks - bfree) * bsize + (64 << 20);
    await sh(`mount -o remount,size=${size} "$1"; ! cat /dev/zero >"$1/ballast"`, this.disk);
    return () => sh(`rm "$1/ballast"; mount -o remount,${DISK} "$1"`, this.disk);
  }
}

/** A process may end between being listed and being looked at. */
export function ignoringExit<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
