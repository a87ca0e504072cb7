import { execFile } from 'node:child_process';
import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';

const root = join(import.meta.dirname, '../../..');

const USER_PROGRAM = `
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { type CapturedMail, startPostern } from 'postern';

await using server = await startPostern();
const { address, password } = await server.addUser('ann@corp.test');
const login = ['--auth', 'PLAIN', '--auth-user', address, '--auth-password', password];
const swaks = (port: number, ...args: string[]) => promisify(execFile)('swaks', ['--server', server.host + ':' + port, ...args]);
await swaks(server.ports.submission, ...login, '--from', address, '--to', 'bob@far.test', '--body', 'Outgoing');
await swaks(server.ports.smtp, '--from', 'bob@far.test', '--to', address, '--body', 'Incoming');

const headers = { authorization: 'Basic ' + btoa(address + ':' + password) };
let found = '';
for (let tries = 0; tries < 300 && !found.includes('Incoming'); tries++) {
  await new Promise((done) => setTimeout(done, 100));
  found = await (await fetch(server.url + '/v1/search?q=in:inbox+incoming', { headers })).text();
}
const outgoing: CapturedMail[] = await server.outgoing();
console.log(JSON.stringify({ found, outgoing, page: await (await fetch(server.url)).text() }));
`;

/** The build trims these or what they depend on, and the program above does not load them. */
const LOAD_TRIMMED = `for (const name of ['@aws-sdk/client-s3', 'mammoth', 'selfsigned']) await import(name);`;

test('the packed package, installed in an empty folder, takes and serves mail', { timeout: 400_000 }, async () => {
  const folder = await mkdtemp(join(tmpdir(), 'postern-install-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache))|NODE_PATH)/i.test(name),
  );
  const run = (cwd, program, ...args) =>
    promisify(execFile)(program, args, { cwd, env: Object.fromEntries(inherited), maxBuffer: 2 ** 26 });

  await run(root, 'npm', 'pack', '--loglevel=error', '--pack-destination', folder);
  const [packed] = await readdir(folder);
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }');
  await run(folder, 'npm', 'install', '--offline', '--no-audit', `./${packed}`);
  await writeFile(join(folder, 'main.ts'), USER_PROGRAM);

  const types = ['--types', 'node', '--typeRoots', join(root, 'node_modules/@types')];
  const [help, program] = await Promise.all([
    run(folder, 'node_modules/.bin/postern', '--help'),
    run(folder, process.execPath, 'main.ts'),
    run(folder, 'tsc', '--noEmit', '--strict', '--module', 'nodenext', '--target', 'esnext', ...types, 'main.ts'),
    run(join(folder, 'node_modules/postern/dist'), process.execPath, '--input-type=module', '--eval', LOAD_TRIMMED),
  ]);
  expect(help.stdout).toContain('serve');
  expect(JSON.parse(program.stdout)).toEqual({
    found: expect.stringContaining('Incoming'),
    outgoing: [
      {
        queueId: expect.any(String),
        from: 'ann@corp.test',
        to: ['bob@far.test'],
        raw: expect.stringContaining('Outgoing'),
      },
    ],
    page: expect.stringContaining('<script'),
  });
});
