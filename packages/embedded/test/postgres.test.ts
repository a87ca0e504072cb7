import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isRunning, kill } from '@postern/testkit';
import pg from 'pg';
import postgres from 'postgres';
import { expect, onTestFinished, test, vi } from 'vitest';
import { reachPostgres, startPostgres } from '../src/index.ts';
import { logSizeFor } from '../src/size-log.ts';

const often = { interval: 10 };
const isRoot = process.getuid() === 0;

function newHome() {
  const home = fs.mkdtempSync(join(tmpdir(), 'postern-'));
  onTestFinished(() => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  return home;
}

async function start(dataDir) {
  const database = await startPostgres(dataDir);
  onTestFinished(() => database.stop());
  return database;
}

function spawnServer(...args) {
  const script = join(import.meta.dirname, 'serve.ts');
  const child = spawn(process.execPath, [script, ...args], { detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const url = once(child.stdout, 'data').then(([line]) => String(line).trim());
  return { pid: child.pid, url, exited: once(child, 'exit') };
}

async function query(url, text) {
  const client = new pg.Client(url);
  client.on('error', () => {});
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

const pidFile = (dataDir) => join(dataDir, 'postgres/postmaster.pid');
const postmasterOf = (dataDir) => Number.parseInt(fs.readFileSync(pidFile(dataDir), 'utf8'), 10);
const backendsAt = async (url) =>
  (await query(url, 'SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()')).map((row) => row.pid);

test.each(['data', `mail, "ü" 100%: it's here/${'long '.repeat(40)}x`])('both drivers connect in %s', async (name) => {
  const home = newHome();
  const { url } = await start(join(home, name));

  const sql = postgres(url);
  expect([...(await sql`SELECT 1 AS n`)]).toEqual([{ n: 1 }]);
  await sql.end();
  const settings = await query(url, 'SELECT name, setting FROM pg_settings');
  expect(Object.fromEntries(settings.map((row) => [row.name, row.setting]))).toMatchObject({
    fsync: 'on',
    autovacuum: 'on',
    listen_addresses: '',
    server_encoding: 'UTF8',
    default_toast_compression: 'lz4',
  });
  expect(fs.statSync(home).mode & 0o777).toBe(0o700);
  expect(fs.statSync(join(home, name, 'postgres')).mode & 0o777).toBe(0o700);
});

test('the log may grow to an eighth of the free space, and no further than the reserve on a full disk', async () => {
  expect([0, 7, 8, 20, 1000].map((gigabytes) => logSizeFor(gigabytes * 2 ** 30))).toEqual([512, 512, 1024, 2048, 4096]);

  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { url } = await start(newHome());
  await vi.advanceTimersByTimeAsync(10_000);
  await expect
    .poll(() => query(url, `SELECT sourcefile FROM pg_settings WHERE name = 'max_wal_size'`))
    .toEqual([{ sourcefile: expect.stringMatching(/auto\.conf$/) }]);
});

test('a second server is refused until the first has stopped', async () => {
  const dataDir = newHome();
  const first = await start(dataDir);
  await expect(startPostgres(dataDir)).rejects.toThrow(/Another Postern server is using/);

  await first.stop();
  expect(await query((await start(dataDir)).url, 'SELECT 1 AS n')).toEqual([{ n: 1 }]);
});

test('commands and a server share one database, and the last to leave stops it', async () => {
  const dataDir = newHome();
  const commands = await Promise.all([1, 2, 3].map(() => reachPostgres(dataDir)));
  const postmaster = postmasterOf(dataDir);
  const server = spawnServer(dataDir);
  await server.url;
  await Promise.all(commands.map((command) => command.release()));

  const late = await reachPostgres(dataDir);
  process.kill(server.pid, 'SIGINT');
  await server.exited;
  expect(await query(late.url, 'TABLE drained')).toEqual([{ n: 1 }]);
  expect(postmasterOf(dataDir)).toBe(postmaster);

  await late.release();
  expect(isRunning(postmaster)).toBe(false);
});

test('an ordinary user drains after Ctrl-C and leaves no process', async () => {
  const dataDir = newHome();
  if (isRoot) fs.chownSync(dataDir, 65_534, 65_534);
  const server = spawnServer(dataDir, isRoot ? '65534' : '');
  const processes = [...(await backendsAt(await server.url)), postmasterOf(dataDir)];

  process.kill(-server.pid, 'SIGINT');
  expect(await server.exited).toEqual([0, null]);
  expect(processes.filter(isRunning)).toEqual([]);

  const { url } = await start(dataDir);
  expect(await query(url, 'TABLE drained')).toEqual([{ n: 1 }]);
  expect(fs.statSync(pidFile(dataDir)).uid).toBe(fs.statSync(dataDir).uid);
});

test('it runs under a private home where user namespaces are forbidden', async () => {
  const home = newHome();
  fs.writeFileSync(join(home, 'unshare'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  vi.stubEnv('PATH', `${home}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const first = await start(join(home, 'data'));
  await query(first.url, 'CREATE TABLE kept AS SELECT 1 AS n');
  await first.stop();

  vi.unstubAllEnvs();
  expect(await query((await start(join(home, 'data'))).url, 'TABLE kept')).toEqual([{ n: 1 }]);
});

test.each(['everything', 'only the server'])('a start after kill -9 of %s finds its rows', async (victims) => {
  const dataDir = newHome();
  const server = spawnServer(dataDir);
  await query(await server.url, 'CREATE TABLE kept AS SELECT 1 AS n');
  const processes = [postmasterOf(dataDir), ...(await backendsAt(await server.url))];

  for (const pid of [server.pid, ...(victims === 'everything' ? processes : [])]) kill(pid);
  await server.exited;

  expect(await query((await start(dataDir)).url, 'TABLE kept')).toEqual([{ n: 1 }]);
  expect(processes.filter(isRunning)).toEqual([]);
});

test("a killed postmaster's busy backend does not block the next start", async () => {
  const dataDir = newHome();
  const first = await start(dataDir);
  const busy = query(first.url, 'DO $$ BEGIN LOOP END LOOP; END $$').catch(() => 'ended');
  const findBusy = () => query(first.url, `SELECT 1 FROM pg_stat_activity WHERE query LIKE 'DO%'`);
  await expect.poll(findBusy, often).toHaveLength(1);

  kill(postmasterOf(dataDir));

  const command = await reachPostgres(dataDir);
  expect(await busy).toBe('ended');
  expect(await query(command.url, 'SELECT 1 AS n')).toEqual([{ n: 1 }]);
  await command.release();
});

test('a server replaces a dead database that a command started', async () => {
  const dataDir = newHome();
  const command = await reachPostgres(dataDir);
  const server = await start(dataDir);
  await command.release();

  kill(postmasterOf(dataDir));
  await expect.poll(() => query(server.url, 'SELECT 1 AS n'), often).toEqual([{ n: 1 }]);
});

test('a start after kill -9 during initdb makes a whole database', async () => {
  const dataDir = newHome();
  const server = spawnServer(dataDir);
  // It is still a draft, unless this process has stalled for all of initdb.
  await expect.poll(() => fs.globSync('postgres*/PG_VERSION', { cwd: dataDir }), often).toHaveLength(1);
  kill(-server.pid);
  await server.exited;

  expect(await query((await start(dataDir)).url, 'SELECT 1 AS n')).toEqual([{ n: 1 }]);
  expect(fs.globSync('postgres.draft-*', { cwd: dataDir })).toEqual([]);
});

test('a pid file that names another program neither stops the start nor harms that program', async () => {
  const dataDir = newHome();
  await (await start(dataDir)).stop();
  const bystander = spawn('sleep', ['600']);
  onTestFinished(() => void bystander.kill());
  fs.writeFileSync(pidFile(dataDir), `${bystander.pid}\n`);
  fs.writeFileSync(join(dataDir, 'postgres/.s.PGSQL.5432.lock'), `${bystander.pid}\n`);

  await (await start(dataDir)).stop();
  expect(isRunning(bystander.pid)).toBe(true);
});

test('a folder that cannot start says why', async () => {
  const dataDir = newHome();
  await (await start(dataDir)).stop();

  fs.appendFileSync(join(dataDir, 'postgres/postgresql.conf'), 'shared_buffers = plenty\n');
  await expect(startPostgres(dataDir)).rejects.toThrow(/shared_buffers/);
  fs.writeFileSync(join(dataDir, 'postgres/PG_VERSION'), '99\n');
  await expect(startPostgres(dataDir)).rejects.toThrow(/made by PostgreSQL 99, which is not installed/);
  await expect(startPostgres(join(dataDir, 'postgres.log'))).rejects.toThrow(/POSTERN_DATA_DIR/);
});
