import { startPostgres } from '@postern/embedded';
import { createLog, errorCode, formatMetrics, loadCertificate, Metrics, withinDeadline } from '@postern/platform';
import { checkInstallation, makeFirstUser, openStores, probeStores, type Stores } from '@postern/stores';
import { saveSettings, serverSettings } from '../environment.ts';
import { greet } from './greet.ts';
import { type Health, type RoleName, roleOf } from './roles.ts';
import { type RoleGroup, startRoles } from './start-roles.ts';
import { startThread } from './start-thread.ts';

const PROBE_MS = 3000;
const DRAIN_MS = 45_000;

/** Runs until a signal or a crash. Things stop in the reverse of the order in which they start. */
export async function serve(roles: RoleName[]): Promise<void> {
  const ended = Promise.withResolvers<void>();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => ended.resolve());
  const settings = await serverSettings();
  const log = createLog(settings);
  const crash = (err: unknown) => {
    log.fatal({ err }, 'stopping after an unexpected error');
    process.exitCode = 1;
    ended.resolve();
  };
  process.on('uncaughtException', crash);

  await using cleanUp = new AsyncDisposableStack();
  const embed = () => startPostgres(settings.dataDir, (err) => log.error({ err }, 'the embedded database failed'));
  const databaseUrl = settings.databaseUrl ?? cleanUp.adopt(await embed(), (postgres) => postgres.stop()).url;
  const stores = cleanUp.adopt(await openStores(settings, databaseUrl), (opened) => opened.close());
  await Promise.all([checkInstallation(stores), loadCertificate(settings)]);
  await saveSettings(settings);

  const groups: RoleGroup[] = [];
  let isServing = false;
  const health = healthOf(stores, groups, () => isServing);
  const { main = [], ...others } = Object.groupBy(roles, (name) => roleOf(name).thread);
  cleanUp.defer(() => drain(stores, groups));
  const readers = startRoles(stores, main, health);
  const threads = Object.values(others).map(async (names) => {
    // An ACME order that is checked before the HTTP port is open fails, and is not repeated for 15 minutes.
    if (settings.acmeEmail !== undefined && names.includes('publish')) await readers;
    return startThread({ settings, databaseUrl, roles: names }, crash);
  });
  const starts = await Promise.allSettled([readers, ...threads]);
  for (const start of starts) if (start.status === 'fulfilled') groups.push(start.value);
  for (const start of starts) if (start.status === 'rejected') throw start.reason;
  if (!roles.includes('api')) await serveProbes(stores, health, cleanUp);

  greet(settings, roles, await makeFirstUser(stores));
  isServing = true;
  await ended.promise;
  isServing = false;
  log.info('draining');
}

function healthOf(stores: Stores, groups: RoleGroup[], isServing: () => boolean): Health {
  const own = new Metrics();
  own.gauge('resident_memory_bytes', 'Memory of the server process', () => process.memoryUsage.rss());
  const { shards } = stores.mailstore;
  own.gauges('shard_up', 'Whether this node can use a shard', 'shard', () =>
    Array.from({ length: shards.count }, (_, shard) => (shards.down().includes(shard) ? 0 : 1)),
  );
  return {
    async isReady() {
      const checks = Promise.all([probeStores(stores), ...groups.map((group) => group.check())]);
      return withinDeadline('server', PROBE_MS, checks).then(isServing, () => false);
    },
    metrics: async () => formatMetrics(await Promise.all([own, ...groups].map((group) => group.snapshot()))),
  };
}

/** Nodes without the api role may share a machine, and its default port, with one that has it. */
async function serveProbes(stores: Stores, health: Health, cleanUp: AsyncDisposableStack): Promise<void> {
  const { startProbes } = await import('@postern/api');
  try {
    const context = { ...stores, health, metrics: new Metrics(), certificate: await loadCertificate(stores.settings) };
    cleanUp.adopt(await startProbes(context), (probes) => probes.close());
  } catch (err) {
    if (errorCode(err) !== 'cannotListen' || process.env.POSTERN_HTTP_PORT) throw err;
    stores.log.warn({ err }, 'serving no health probes');
  }
}

/** Whatever is cut short by the deadline was not yet answered with 250, or is still in the queue. */
async function drain({ log }: Stores, groups: RoleGroup[]): Promise<void> {
  const closing = groups.map((group) => withinDeadline('server', DRAIN_MS, group.close()));
  for (const outcome of await Promise.allSettled(closing)) {
    if (outcome.status === 'rejected') log.warn({ err: outcome.reason as unknown }, 'a role did not stop cleanly');
  }
}
