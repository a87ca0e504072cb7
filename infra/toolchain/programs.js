/** The programs that Postern and its tests need: the machine's own when new enough, else a copy in the cache. */
import { existsSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CACHE, cached } from './cache.js';
import { unpackFromDebian } from './debian.js';
import { onPath, outputOf, run, SetupError } from './run.js';

/** `oldest` is a major version. `conda` or `debian` names what to install when the machine has nothing that fits. */
const PROGRAMS = {
  postgres: { oldest: 15, conda: 'postgresql=18', beside: 'initdb', elsewhere: debianPostgres },
  'valkey-server': { oldest: 7, conda: 'valkey-server' },
  minio: { conda: 'minio-server' },
  swaks: { debian: ['swaks', 'libnet-ssleay-perl'] },
  pebble: { debian: ['pebble'] },
  clamd: { debian: ['clamav-daemon'] },
  rspamd: {
    debian: ['rspamd'],
    folders: { SHAREDIR: 'usr/share/rspamd', LUALIBDIR: 'usr/share/rspamd/lualib', RULESDIR: 'usr/share/rspamd/rules' },
  },
  bogofilter: { debian: ['bogofilter-bdb'], file: 'bogofilter-bdb' },
  chromium: {
    debian: ['chromium', 'chromium-common', 'fontconfig-config', 'fonts-liberation'],
    place: 'lib/chromium', // What Debian puts in bin is a script that knows only the installed paths.
    folders: { FONTCONFIG_PATH: 'etc/fonts', XDG_DATA_HOME: 'usr/share' },
  },
  strace: { debian: ['strace'] },
  etcd: { conda: 'etcd' },
  mc: { conda: 'minio-client', says: 'MinIO' }, // Midnight Commander has the same name.
  'docker-compose': { conda: 'docker-compose', says: 'Docker Compose' },
  promtool: { debian: ['prometheus'] },
  ip: { debian: ['iproute2'], place: '../bin' },
  patroni: { debian: ['patroni', 'python3-etcd'], folders: { PYTHONPATH: 'usr/lib/python3/dist-packages' } },
};

/**
 * The path of the program, installed first if need be.
 *
 * @param {string} name
 * @returns {string}
 */
export function provide(name) {
  const program = PROGRAMS[name];
  const own = [...onPath(name), ...(program.elsewhere?.() ?? [])].find((path) => fits(path, program));
  if (own) return own;
  return program.conda ? installFromConda(name, program.conda) : unpackFromDebian(name, program);
}

/** A data folder stays with the PostgreSQL that made it, so ours stay in reach after the machine gets its own. */
export function cachedPostgresFolders() {
  const names = foldersIn(CACHE).filter((name) => name.startsWith('postgresql-'));
  return names.map((name) => join(CACHE, name, 'env/bin'));
}

function fits(path, { oldest, beside, says }) {
  if (says && !outputOf(path, ['--version']).includes(says)) return false;
  if (beside && !existsSync(join(dirname(realpathSync(path)), beside))) return false;
  return !oldest || Number(/\d+/.exec(outputOf(path, ['--version']))?.[0]) >= oldest;
}

function debianPostgres() {
  const programs = foldersIn('/usr/lib/postgresql').map((major) => `/usr/lib/postgresql/${major}/bin/postgres`);
  return programs.filter((path) => existsSync(path));
}

function foldersIn(folder) {
  return existsSync(folder) ? readdirSync(folder) : [];
}

function installFromConda(name, spec) {
  const folder = cached(spec.replace('=', '-'), (attempt) => {
    const [conda] = ['micromamba', 'mamba', 'conda'].flatMap(onPath);
    if (!conda) {
      const wanted = PROGRAMS[name].oldest ? `${name} ${PROGRAMS[name].oldest} or newer` : name;
      const install =
        process.platform === 'darwin'
          ? 'brew install micromamba'
          : 'curl -fsSL https://micro.mamba.pm/install.sh | bash';
      throw new SetupError(
        `Postern needs ${wanted}. Put it on PATH, or let Postern fetch it by running:\n  ${install}`,
      );
    }
    const downloads = join(attempt, 'downloads');
    const args = ['create', '--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
    run(conda, [...args, '--prefix', join(attempt, 'env'), spec], { env: { CONDA_PKGS_DIRS: downloads } });
    rmSync(downloads, { recursive: true, force: true });
  });
  return join(folder, 'env/bin', name);
}
