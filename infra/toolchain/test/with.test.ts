import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';

/** A checkout on a machine that has only this Node, and stand-ins for the installers. */
function newMachine() {
  const home = fs.mkdtempSync(join(tmpdir(), "postern's home "));
  onTestFinished(() => fs.rmSync(home, { recursive: true, force: true }));
  const checkout = join(home, 'checkout');
  const bin = join(home, 'bin');
  fs.cpSync(join(import.meta.dirname, '..'), join(checkout, 'infra/toolchain'), { recursive: true });
  fs.writeFileSync(join(checkout, 'package.json'), '{ "type": "module", "packageManager": "pnpm@1.2.3" }');
  fs.writeFileSync(join(checkout, 'pnpm-lock.yaml'), '');
  fs.mkdirSync(bin);
  fs.symlinkSync(process.execPath, join(bin, 'node'));

  const env = { HOME: home, PATH: bin };
  const run = (program, args) => promisify(execFile)(program, args, { env });
  const machine = {
    checkout,
    install: (name, script) => fs.writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 }),
    with: (...args) => run(join(checkout, 'infra/toolchain/with'), args),
    node: (...args) => run(process.execPath, args),
    installs: () => fs.readFileSync(join(checkout, 'installs'), 'utf8'),
    async provide(name) {
      const programs = JSON.stringify(join(checkout, 'infra/toolchain/programs.js'));
      const { stdout } = await machine.node('-p', `require(${programs}).provide('${name}')`);
      return stdout.trim();
    },
  };
  machine.install(
    'pnpm',
    '[ $1 = --version ] && echo 1.2.3 && exit; echo noise; /bin/mkdir -p node_modules; printf x >>installs',
  );
  return machine;
}

const CONDA = 'until [ "$1" = --prefix ]; do shift; done; /bin/mkdir -p "$2/bin"; echo "$3" >"$2/bin/valkey-server"';

test('packages are installed once, and again when the lockfile changes, with stdout left to the command', async () => {
  const machine = newMachine();
  const runs = await Promise.all([1, 2, 3].map(() => machine.with('node', 'node', '-p', 'process.argv[1]', 'a b')));
  expect(runs.map((run) => run.stdout)).toEqual(['a b\n', 'a b\n', 'a b\n']);
  expect((await machine.with('node', 'node', '-e', '0')).stderr).toBe('');
  expect(machine.installs()).toBe('x');

  fs.writeFileSync(join(machine.checkout, 'pnpm-lock.yaml'), 'changed');
  await machine.with('node', 'node', '-e', '0');
  expect(machine.installs()).toBe('xx');
});

test('the command replaces the launcher, so signals reach it', async () => {
  const running = newMachine().with('node', 'node', '-p', 'process.pid');
  expect(Number((await running).stdout)).toBe(running.child.pid);
});

test('an old Node is refused before anything is installed', async () => {
  const machine = newMachine();
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '24.9.0' })`;
  const prepare = join(machine.checkout, 'infra/toolchain/prepare.js');

  await expect(machine.node('--import', pretend, prepare, 'node')).rejects.toThrow(/needs Node.js 26 or newer/);
  expect(machine.installs).toThrow(/ENOENT/);
});

test('with no installer, the message names what is missing and the cure', async () => {
  await expect(newMachine().provide('valkey-server')).rejects.toThrow(/valkey-server 7 or newer.*\n.*mamba/);
});

test('an old program is passed over, and an interrupted download is not used', async () => {
  const machine = newMachine();
  machine.install('valkey-server', 'echo v=6.0');
  machine.install('micromamba', `${CONDA}; echo half >"$2/bin/valkey-server"; kill -9 $PPID`);
  await expect(machine.provide('valkey-server')).rejects.toMatchObject({ signal: 'SIGKILL' });

  machine.install('micromamba', CONDA);
  const [first, second] = await Promise.all([machine.provide('valkey-server'), machine.provide('valkey-server')]);
  expect(second).toBe(first);
  expect(fs.readFileSync(first, 'utf8')).toBe('valkey-server\n');
});
