/** Builds and starts the cluster of infra/cluster/compose.yml. A container's name is its kind and its zone. */
import { readFile, writeFile } from 'node:fs/promises';
import { findPostgres } from '@postern/embedded';
import { PASSWORD } from '../servers/server.ts';
import { readServices, ROOT, type Service } from './compose.ts';
import { Container, createVolumes, LOGS, VOLUMES } from './container.ts';
import { USERS } from './ledger.ts';
import { buildNetwork, GATEWAY } from './network.ts';
import { sh, until } from './shell.ts';

export const ZONES = ['a', 'b', 'c'];
export const ROLES = ['edge', 'worker', 'reader'];
export const REMOTE_PORT = 2525;

export class Cluster {
  readonly #containers: Container[];

  private constructor(containers: Container[]) {
    this.#containers = containers;
  }

  static async build(dnsPort: number): Promise<Cluster> {
    const services = await readServices();
    const postgres = findPostgres();
    const containers = services.map((service, index) => {
      const address = service.networks.default?.ipv4_address ?? `172.29.0.${128 + index}`;
      return new Container(service, address, environmentOf(service, postgres, dnsPort));
    });
    await createVolumes(services);
    await buildNetwork(containers);
    return new Cluster(containers);
  }

  get(name: string): Container {
    const found = this.#containers.find((container) => container.name === name);
    if (!found) throw new Error(`The compose file has no service ${name}.`);
    return found;
  }

  ofKind(...kinds: string[]): Container[] {
    return kinds.flatMap((kind) => ZONES.map((zone) => this.get(`${kind}-${zone}`)));
  }

  inZones(...zones: string[]): Container[] {
    return this.#containers.filter(({ name }) => zones.some((zone) => name.endsWith(`-${zone}`)));
  }

  secret(name: string): Promise<string> {
    return readFile(`${VOLUMES}/secrets/${name}`, 'utf8');
  }

  async startStores(): Promise<void> {
    if (!(await this.get('secrets').run())) throw new Error('The secrets could not be made.');
    for (const container of this.ofKind('etcd', 'minio', 'valkey', 'sentinel', 'postgres')) container.start();
  }

  async startPostern(): Promise<void> {
    await writeFile(
      `${LOGS}/users.csv`,
      ['address,password', ...USERS.map((user) => `${user},${PASSWORD}`)].join('\n'),
    );
    // An import whose answer was lost has added them all the same.
    const wereAdded = () => this.postern('user', 'set', USERS[0] ?? '', '--no-admin');
    const add = () => this.postern('user', 'import', `${LOGS}/users.csv`);
    await until('the users to be added', async () => (await add()) || wereAdded());
    // The first zone fills the cache of compiled code for the others.
    const { first = [], others = [] } = Object.groupBy(this.ofKind(...ROLES), ({ name }) =>
      name.endsWith('-a') ? 'first' : 'others',
    );
    for (const nodes of [first, others]) {
      for (const node of nodes) node.start();
      await this.ready(nodes);
    }
  }

  /** Runs a command of Postern's, and resolves with whether it succeeded. */
  postern(...command: string[]): Promise<boolean> {
    return this.get('operator').run(command);
  }

  async ready(nodes: Container[]): Promise<void> {
    for (const { name } of nodes) await until(`${name} to be ready`, () => get(`http://${name}:8080/readyz`));
  }
}

/** Everything is made under these mounts, which only this run sees. */
export async function mountScratch(): Promise<void> {
  if (process.ppid !== 1) throw new Error('Start this with `npm run chaos`, which gives it its own namespaces.');
  await sh(`mount -t tmpfs run /run; mkdir ${LOGS}`);
}

export async function get(url: string): Promise<string> {
  const response = await fetch(url, { signal: AbortSignal.timeout(4000) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${url}: ${response.status} ${text}`);
  return text;
}

/** What an image would bring, and what an operator would put in postern.env. */
function environmentOf({ entrypoint }: Service, postgresFolder: string, dnsPort: number) {
  const PATH = `${ROOT}/bin:${postgresFolder}:${process.env.PATH}`;
  if (!entrypoint.includes('postern')) return { PATH, HOME: '/srv', MINIO_CI_CD: 'on' }; // Reserves no gigabytes.
  return {
    PATH,
    HOME: process.env.HOME,
    XDG_CACHE_HOME: process.env.XDG_CACHE_HOME,
    POSTERN_DATA_DIR: '/srv/data',
    POSTERN_HOSTNAME: 'mail.example.test',
    POSTERN_DNS_SERVERS: `${GATEWAY}:${dnsPort}`,
    POSTERN_SMARTHOST: `smtp://${GATEWAY}:${REMOTE_PORT}`,
    POSTERN_TRUSTED_SENDERS: GATEWAY,
    POSTERN_SEND_LIMIT_HOURLY: '1000000',
    POSTERN_SEND_LIMIT_DAILY: '1000000',
  };
}
