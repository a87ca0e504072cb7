import { execFile } from 'node:child_process';
import { chown, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { JmapClient, mail, startMinio, startPostgres, startServer, startValkey, TestServer } from '@postern/testkit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commandSettings, serverSettings } from '../src/environment.ts';

test('the first start prints a password and a swaks line that work, and the second no password', async () => {
  await using server = await startServer();
  const [, password] = /Password +(\S+)/.exec(server.output);
  const [swaks, ...args] = /swaks .*/.exec(server.output)[0].split(' ');

  await promisify(execFile)(swaks, args);

  const client = await JmapClient.connect(server.url, `Basic ${btoa(`you@example.test:${password}`)}`);
  await expect.poll(async () => (await client.call('Email/query')).ids).toHaveLength(1);
  await server.stop();
  await server.start({ roles: ['inbound'] });
  expect(server.output.match(/Password/g)).toHaveLength(1);
});

test('a wrong setting, a port in use, and a second server each stop the start with the cure', async () => {
  await using server = await startServer({ roles: ['inbound'] });
  const failure = async (env) => {
    await using other = await TestServer.create({ POSTERN_LOG_LEVEL: 'error' });
    Object.assign(other.env, env);
    const { code, stderr } = await other.cli(['serve']);
    return `${code} ${stderr}`;
  };

  expect(await failure({ POSTERN_SMTP_PORT: 'mail' })).toMatch(/^1 POSTERN_SMTP_PORT is not valid\. Use a port/);
  expect(await failure({ POSTERN_SMTP_PORT: String(server.smtp.port) })).toMatch(
    /^1 Port \d+ is in use.*POSTERN_SMTP_PORT\.\n$/,
  );
  expect((await server.cli(['serve'])).stderr).toMatch(/Another Postern server is using/);
});

test('stores that are set up to lose mail are refused', async () => {
  await using forgetful = await startValkey(['--appendonly', 'no']);
  await using evicting = await startValkey(['--maxmemory-policy', 'allkeys-lru']);
  await using postgres = await startPostgres();
  await using server = await TestServer.create({ POSTERN_DATABASE_URL: postgres.url });

  server.env.POSTERN_REDIS_URL = forgetful.url;
  await expect(server.start()).rejects.toThrow(/POSTERN_REDIS_URL.*appendonly yes/);
  server.env.POSTERN_REDIS_URL = evicting.url;
  await expect(server.start()).rejects.toThrow(/POSTERN_REDIS_URL.*noeviction/);
  await (
    await server.stores()
  ).database`alter database postgres set synchronous_commit = off`;
  await expect(server.start()).rejects.toThrow(/POSTERN_DATABASE_URL.*synchronous_commit off/);
});

test('a missing or wrong master key, or another blob store, stops the start until the mail is moved', async () => {
  await using minio = await startMinio();
  await using server = await startServer();
  const ann = await server.addUser();
  await server.deliver(ann, mail({ body: 'Kept' }));
  await server.stop();
  const key = join(server.settings.dataDir, 'master.key');

  await rename(key, `${key}.safe`);
  await expect(server.start()).rejects.toThrow(/master key cannot be read/);
  await writeFile(key, 'f'.repeat(64));
  await expect(server.start()).rejects.toThrow(/not this database's/);
  await rename(`${key}.safe`, key);

  server.env.POSTERN_S3_URL = minio.url;
  await expect(server.start()).rejects.toThrow(/postern store move/);
  delete server.env.POSTERN_S3_URL;
  expect(await server.cli(['store', 'move', minio.url])).toMatchObject({ code: 0 });
  expect((await server.cli(['import', ann.address, key])).stderr).toContain('in another blob store');
  server.env.POSTERN_S3_URL = minio.url;
  await server.start({ roles: ['api'] });
  expect(String(await ann.messagesIn('inbox'))).toContain('Kept');
});

test.each(['verify', 'key rotate', 'store move files'])(
  '%s in a folder without an installation says so',
  async (line) => {
    await using server = await TestServer.create();
    expect(await server.cli(line.split(' '))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no installation'),
    });
  },
);

test('with the right database and key but another data folder, a command stores nothing out of reach', async () => {
  await using postgres = await startPostgres();
  await using server = await startServer({ env: { POSTERN_DATABASE_URL: postgres.url } });
  const { address } = await server.addUser();
  const [key, message] = ['master.key', 'one.eml'].map((name) => join(server.settings.dataDir, name));
  await writeFile(message, mail());

  await using elsewhere = await TestServer.create({ POSTERN_DATABASE_URL: postgres.url, POSTERN_MASTER_KEY_FILE: key });
  expect((await elsewhere.cli(['import', address, message])).stderr).toContain('in another blob store');
});

test("root is told to act as the server's user, who could not read root's files", async () => {
  await using server = await TestServer.create();
  const saved = join(server.settings.dataDir, 'settings.json');
  await writeFile(saved, '{}');
  const uid = process.getuid() || 65_534;
  await chown(saved, uid, -1);
  vi.stubEnv('POSTERN_DATA_DIR', server.settings.dataDir);
  const getuid = vi.spyOn(process, 'getuid').mockReturnValue(0);
  onTestFinished(() => {
    getuid.mockRestore();
    vi.unstubAllEnvs();
  });

  await expect(commandSettings()).rejects.toThrow(`sudo -u '#${uid}'`);
  await expect(serverSettings()).rejects.toThrow(`sudo -u '#${uid}'`);
  getuid.mockReturnValue(uid);
  expect((await commandSettings()).dataDir).toBe(server.settings.dataDir);
});
