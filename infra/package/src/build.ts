/**
 * Makes dist/, which the installed package runs: the CLI with everything it depends on, at the lockfile's versions.
 * Node does not strip types under node_modules, so our own files are stripped here, keeping their line numbers.
 */
import { execFileSync } from 'node:child_process';
import { globSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { join } from 'node:path';

const root = join(import.meta.dirname, '../../..');
const dist = join(root, 'dist');
const OUR_PACKAGES = '{.,node_modules/@postern/*}';

/** The native modules are optional speed-ups, built for one platform. */
const NOT_NEEDED = [
  `${OUR_PACKAGES}/{test,tsconfig*.json,.turbo}`,
  '{pnpm-lock.yaml,pnpm-workspace.yaml}',
  'node_modules/{.bin,.pnpm,.modules.yaml,.pnpm-workspace-state-v1.json,@types,@msgpackr-extract}',
  'node_modules/{*,@*/*}/{test,tests,docs,example,examples,benchmark,benchmarks,coverage,.github}',
  'node_modules/pdfjs-dist/{build,legacy,web,image_decoders,types}',
  // Second copies, which only bundlers load.
  'node_modules/{@aws-sdk/*/dist-es,@smithy/*/dist-es,tsyringe/dist/esm*}',
  'node_modules/{bullmq/dist/{esm,*.tsbuildinfo},dayjs/esm,underscore/amd}',
];

/** Of other people's packages. Their licences stay. */
const NOT_RUN = /\.(map|[mc]?ts)$|(?<!(licen[cs]e|notice|copying).*)\.md$/i;

const find = (pattern: string | string[]) => globSync(pattern, { cwd: dist }).map((path) => join(dist, path));
const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: root, stdio: 'inherit' });

rmSync(dist, { recursive: true, force: true });
// Copies, since npm's packer can hang on hard links.
const layout = ['--config.node-linker=hoisted', '--config.package-import-method=copy'];
run('pnpm', '--filter=@postern/cli', 'deploy', '--prod', ...layout, dist);
for (const path of find(NOT_NEEDED)) rmSync(path, { recursive: true, force: true });

for (const path of find(`${OUR_PACKAGES}/src/**/*.ts`)) {
  replace(path, path.replace(/\.ts$/, '.js'), stripTypeScriptTypes(readFileSync(path, 'utf8')));
}
for (const file of readdirSync(join(dist, 'node_modules'), { recursive: true, withFileTypes: true })) {
  if (file.isFile() && NOT_RUN.test(file.name)) rmSync(join(file.parentPath, file.name));
}
for (const path of find(`${OUR_PACKAGES}/package.json`)) replace(path, path, readFileSync(path, 'utf8'));

run('tsc', '--project', 'infra/package/declarations.json');
for (const path of find('src/disposable/*.d.ts')) replace(path, path, readFileSync(path, 'utf8'));

/** Writes the file under its new name, with relative paths that end in .ts ending in .js. */
function replace(path: string, newPath: string, text: string): void {
  rmSync(path);
  writeFileSync(newPath, text.replace(/(['"]\.{1,2}\/[^'"]+)\.ts(['"])/g, '$1.js$2'));
}
