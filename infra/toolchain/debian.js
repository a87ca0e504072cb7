/** Gives tests a program that only Debian has, unpacked into the cache: no root needed, and the system is untouched. */
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from './cache.js';
import { onPath, outputOf, run, SetupError } from './run.js';

/**
 * The path of a script that runs the program `file` from the packages, with whatever they need and the machine lacks.
 * `folders` gives the variables by which the program finds its data.
 */
export function unpackFromDebian(name, { debian: packages, file: program = name, place, folders = {} }) {
  const folder = cached(name, (attempt) => {
    if (onPath('apt-get').length === 0) {
      throw new SetupError(
        `The tests need ${name}. Install it with your package manager, e.g.:\n  brew install ${name}`,
      );
    }
    const apt = join(attempt, 'apt');
    for (const file of download(apt, packages)) run('dpkg-deb', ['--extract', file, join(attempt, 'root')]);
    rmSync(apt, { recursive: true });
    mkdirSync(join(attempt, 'bin'));
    writeFileSync(join(attempt, 'bin', name), wrapper(program, join(attempt, 'root'), folders, place), { mode: 0o755 });
  });
  return join(folder, 'bin', name);
}

function download(apt, packages) {
  mkdirSync(join(apt, 'lists/partial'), { recursive: true });
  const options = [
    `Dir::State::Lists=${apt}/lists`,
    `Dir::Cache=${apt}`,
    'Debug::NoLocking=1',
    'APT::Sandbox::User=root',
  ];
  const aptGet = ['-q', ...options.flatMap((option) => ['-o', option])];
  run('apt-get', [...aptGet, 'update']);

  const simulated = outputOf('apt-get', [...aptGet, 'install', '--simulate', '--no-install-recommends', ...packages]);
  const missing = [...simulated.matchAll(/^Inst (\S+)/gm)].map((match) => match[1]);
  run('apt-get', [...aptGet, 'download', ...new Set([...packages, ...missing])], { cwd: apt });
  return readdirSync(apt)
    .filter((file) => file.endsWith('.deb'))
    .map((file) => join(apt, file));
}

function wrapper(name, root, folders, place = existsSync(join(root, 'usr/sbin', name)) ? 'sbin' : 'bin') {
  const variables = Object.entries(folders).map(([variable, folder]) => `${variable}="$root/${folder}" `);
  return `#!/bin/sh
root='${root.replaceAll("'", String.raw`'\''`)}'
for lib in "$root"/lib/*-linux-* "$root"/usr/lib/*-linux-* "$root"/usr/lib/*-linux-*/pulseaudio "$root/usr/lib/${name}"; do export LD_LIBRARY_PATH="$lib\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"; done
for lib in "$root"/usr/lib/*/perl5/* "$root"/usr/share/perl5; do export PERL5LIB="$lib\${PERL5LIB:+:$PERL5LIB}"; done
${variables.join('')}exec "$root/usr/${place}/${name}" "$@"
`;
}
