/** Finding and running other programs during set-up. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

/** A failure whose message tells the user what to do. */
export class SetupError extends Error {}

/** Every copy of a program on PATH, in order. */
export function onPath(name) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.map((folder) => resolve(folder, name)).filter((path) => existsSync(path));
}

/** What a program prints, or nothing if it fails. */
export function outputOf(program, args, options = {}) {
  const { status, stdout } = spawnSync(program, args, { encoding: 'utf8', ...options });
  return status === 0 ? stdout : '';
}

/** Runs a set-up step with its output on stderr, since stdout belongs to the user's command. */
export function run(program, args, { cwd, env } = {}) {
  const { status, error } = spawnSync(program, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 2, 2] });
  if (status !== 0)
    throw new SetupError(`Set-up failed at: ${program} ${args.join(' ')}\n${error?.message ?? ''}`.trim());
}
