/** Finds PostgreSQL's programs on PATH, where the launcher puts its own, and in Debian's versioned folders. */
import { execFileSync } from 'node:child_process';
import { existsSync, globSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { PosternError } from '@postern/platform';

const OLDEST_MAJOR = 15;

/** The folder that holds `postgres` and `initdb` of the given major version, or else of the newest. */
export function findPostgres(major?: number): string {
  const installed = candidates()
    .map((bin) => ({ bin, major: majorOf(bin) }))
    .filter((found) => found.major >= OLDEST_MAJOR)
    .toSorted((a, b) => b.major - a.major);
  const chosen = installed.find((found) => major === undefined || found.major === major);
  if (chosen) return chosen.bin;

  throw new PosternError(
    'postgresNotFound',
    major === undefined
      ? `PostgreSQL ${OLDEST_MAJOR} or newer is not installed. Install it, or set POSTERN_DATABASE_URL.`
      : `This data folder was made by PostgreSQL ${major}, which is not installed. Install it, for example with ` +
          `"micromamba create -p DIR -c conda-forge postgresql=${major}", and add DIR/bin to PATH.`,
  );
}

function candidates(): string[] {
  const programs = [...(process.env.PATH ?? '').split(delimiter), ...globSync('/usr/lib/postgresql/*/bin')]
    .map((directory) => join(directory, 'postgres'))
    .filter((program) => existsSync(program));
  const folders = new Set(programs.map((program) => dirname(realpathSync(program))));
  return [...folders].filter((bin) => existsSync(join(bin, 'initdb')));
}

/** Zero for a program that does not run. */
export function majorOf(bin: string): number {
  try {
    const banner = execFileSync(join(bin, 'postgres'), ['--version'], { encoding: 'utf8', stdio: 'pipe' });
    return Number(/\d+/.exec(banner)?.[0] ?? 0);
  } catch {
    return 0;
  }
}
