/** Keeps node_modules in step with the lockfile, by the pnpm version that package.json names. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cached } from './cache.js';
import { onPath, outputOf, run } from './run.js';

/** Written at the end of an install: by us, and by pnpm when a developer runs it. */
const OUR_STAMP = 'node_modules/.installed';
const PNPM_STAMP = 'node_modules/.pnpm-workspace-state-v1.json';

/** Installs if need be, and returns the files whose change calls for another look. */
export async function installPackages(root, node) {
  const lockfile = join(root, 'pnpm-lock.yaml');
  if (!existsSync(lockfile)) return []; // An installed package, whose dependencies npm has brought.

  const isStale = () =>
    Math.max(modified(join(root, OUR_STAMP)), modified(join(root, PNPM_STAMP))) < modified(lockfile);
  if (isStale()) {
    const turn = await waitForTurn(root);
    try {
      if (isStale()) install(root, node);
    } finally {
      turn.close();
    }
  }
  return [lockfile];
}

export function providePnpm(root) {
  const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const version = packageManager.split('@')[1];
  const own = onPath('pnpm').find((path) => outputOf(path, ['--version'], { cwd: '/' }).trim() === version);
  if (own) return own;

  const folder = cached(`pnpm-${version}`, (attempt) => npmInstall(attempt, packageManager));
  return join(folder, 'node_modules/.bin/pnpm');
}

/**
 * @param {string} folder
 * @param {string} spec
 */
export function npmInstall(folder, spec) {
  run('npm', ['install', '--prefix', folder, '--no-audit', '--no-fund', '--loglevel=error', spec], { cwd: folder });
}

function install(root, node) {
  const env = { PATH: dirname(node) + delimiter + process.env.PATH, CI: 'true' }; // CI: never wait at a prompt.
  run(providePnpm(root), ['install', '--frozen-lockfile'], { cwd: root, env });
  writeFileSync(join(root, OUR_STAMP), '');
}

export function modified(file) {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? -1;
}

/** One install at a time in a checkout. The lock is a listening socket, which the kernel frees after a crash. */
export async function waitForTurn(root) {
  const digest = createHash('sha256').update(root).digest();
  const address =
    process.platform === 'linux'
      ? { path: `\0postern-install-${digest.toString('hex')}` }
      : { host: '127.0.0.1', port: 30_000 + (digest.readUInt16BE() % 2000) };
  for (;;) {
    const server = createServer();
    try {
      await once(server.listen(address), 'listening');
      return server;
    } catch (error) {
      if (error.code !== 'EADDRINUSE') throw error;
      await sleep(200);
    }
  }
}
