/** Checks the deployment files that a run does not start: with their own tools, and against the nodes' real metrics. */
import { readFile, writeFile } from 'node:fs/promises';
import { type Cluster, get, ROLES } from './cluster.ts';
import { ROOT } from './compose.ts';
import { sh } from './shell.ts';

interface Dashboard {
  panels: { targets: { expr: string }[] }[];
}

const ALERTS = `${ROOT}/infra/cluster/alerts.yml`;
const DASHBOARD = `${ROOT}/infra/cluster/dashboard.json`;

/** Resolves with what is wrong, or rejects with a tool's complaint. */
export async function checkFiles(cluster: Cluster): Promise<string[]> {
  await sh('docker-compose --file "$1" config --quiet', `${ROOT}/docker-compose.yml`);

  const { panels } = JSON.parse(await readFile(DASHBOARD, 'utf8')) as Dashboard;
  const queries = panels.flatMap(({ targets }) => targets.map(({ expr }) => expr.replace('$__rate_interval', '5m')));
  const rules = queries.map((expr, index) => ({ record: `panel:${index}`, expr }));
  await writeFile('/run/panels.yml', JSON.stringify({ groups: [{ name: 'panels', rules }] }));
  await sh('promtool check rules "$1" /run/panels.yml', ALERTS);

  const scrapes = await Promise.all(ROLES.map((kind) => get(`http://${cluster.get(`${kind}-a`).name}:8080/metrics`)));
  const used = new Set([await readFile(ALERTS, 'utf8'), ...queries].join().match(/postern_\w+/g));
  const unknown = [...used].filter((name) => !scrapes.join().includes(`# TYPE ${name.replace(/_bucket$/, '')} `));
  return unknown.map((name) => `The alerts or the dashboard use ${name}, which no node has.`);
}
