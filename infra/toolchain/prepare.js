/**
 * `node prepare.js NEEDS` finds or installs the programs and packages for one kind of work, and prints the plan that
 * `with` follows. Everything in this folder has no dependencies, and talks on stderr only. It is JavaScript because Node
 * strips no types in an installed package.
 */
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { installPackages, providePnpm } from './packages.js';
import { cachedPostgresFolders, provide } from './programs.js';
import { SetupError } from './run.js';
import { buildWebmail } from './webmail.js';

const NEEDS = {
  node: [],
  tools: ['pnpm'],
  package: ['pnpm', 'webmail'],
  server: ['postgres', 'webmail'],
  'server-only': ['webmail'], // Its database is elsewhere.
  bench: ['postgres', 'valkey-server', 'minio', 'strace'],
  chaos: ['postgres', 'patroni', 'etcd', 'valkey-server', 'minio', 'mc', 'docker-compose', 'promtool', 'ip', 'webmail'],
  tests: ['postgres', 'valkey-server', 'minio', 'swaks', 'pebble', 'clamd', 'rspamd', 'strace', 'chromium', 'webmail'],
};

const OLDEST_NODE = 26;

const node = process.execPath;
const root = resolve(import.meta.dirname, '../..');

try {
  const needs = process.argv[2];
  const plan = await prepare(NEEDS[needs]);
  remember(needs, plan);
  process.stdout.write(plan);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}

async function prepare(names) {
  if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE) {
    throw new SetupError(`Postern needs Node.js ${OLDEST_NODE} or newer, and ${node} is ${process.version}.`);
  }
  const programs = names.filter((name) => name !== 'pnpm' && name !== 'webmail').map(provide);
  const pnpm = names.includes('pnpm') ? [providePnpm(root)] : [];
  const manifests = await installPackages(root, node);
  const built = names.includes('webmail') ? await buildWebmail(root, node) : [];

  const before = [node, ...pnpm].map((program) => dirname(program));
  const after = [...programs.map((program) => dirname(program)), ...cachedPostgresFolders()];
  const sources = ['prepare.js', 'programs.js'].map((name) => join(import.meta.dirname, name));
  const restsOn = [node, ...pnpm, ...programs, ...manifests, ...built, ...sources];
  const lines = [
    [join(root, 'node_modules/.bin'), ...before].join(delimiter),
    [...new Set(after)].join(delimiter),
    ...restsOn,
  ];
  return `${lines.join('\n')}\n`;
}

function remember(needs, plan) {
  const file = join(root, 'node_modules/.toolchain', needs);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.${process.pid}`, plan);
    renameSync(`${file}.${process.pid}`, file);
  } catch (error) {
    // Someone who cannot write there, as under systemd's ProtectSystem, works the plan out each time.
    if (!error.syscall) throw error;
  }
}
