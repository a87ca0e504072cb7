/**
 * PostgreSQL refuses uid 0. Simply becoming another user would shut it out of a mode-700 home, where both the data and
 * its own programs may be, so it runs under another uid in a way that keeps root's access to files.
 */
import { execFileSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { PosternError } from '@postern/platform';
import type { Owner } from './folder.ts';

export interface Runner {
  /** The program and arguments to spawn. The wrapper replaces itself, so the pid is the program's. */
  command(program: string, args: string[]): [string, string[]];
  /** Gives a cluster's folder to the user that the programs run as. */
  claim(directory: string): void;
}

const ROOT: Owner = { uid: 0, gid: 0 };
const NOBODY: Owner = { uid: 65_534, gid: 65_534 };

/** `owner` owns the data folder. If that is an ordinary user, the cluster is theirs even when root runs it. */
export function withoutRoot(owner: Owner = ROOT): Runner {
  if (process.getuid?.() !== 0) return { command: (program, args) => [program, args], claim: () => {} };

  const runner = owner.uid === 0 ? (inUserNamespace() ?? asUser(serviceUser())) : asUser(owner);
  if (runner) return runner;
  throw new PosternError(
    'postgresRefusesRoot',
    'PostgreSQL does not run as root, and neither unshare nor setpriv works here. Run Postern as an ordinary user.',
  );
}

/** Root under another number and without capabilities. The files stay root's. Containers often forbid it. */
function inUserNamespace(): Runner | undefined {
  return tryWrapper(ROOT, 'unshare', ['--user', `--map-user=${NOBODY.uid}`, `--map-group=${NOBODY.gid}`]);
}

/** The secure bit makes access(2), by which PostgreSQL finds its own programs, honour the capability. */
function asUser(user: Owner): Runner | undefined {
  const identity = [`--reuid=${user.uid}`, `--regid=${user.gid}`, '--clear-groups'];
  const fileAccess = ['--inh-caps=+dac_override', '--ambient-caps=+dac_override', '--securebits=+no_setuid_fixup'];
  return tryWrapper(user, 'setpriv', [...identity, ...fileAccess]) ?? tryWrapper(user, 'setpriv', identity);
}

function serviceUser(): Owner {
  const { status, stdout } = spawnSync('getent', ['passwd', 'postgres'], { encoding: 'utf8' });
  if (status !== 0) return NOBODY;
  const [, , uid, gid] = stdout.split(':');
  return { uid: Number(uid), gid: Number(gid) };
}

function tryWrapper(user: Owner, wrapper: string, options: string[]): Runner | undefined {
  if (spawnSync(wrapper, [...options, 'true']).status !== 0) return undefined;
  return {
    command: (program, args) => [wrapper, [...options, program, ...args]],
    claim(directory) {
      if (statSync(directory).uid !== user.uid) execFileSync('chown', ['-R', `${user.uid}:${user.gid}`, directory]);
    },
  };
}
