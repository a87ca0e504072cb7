/** Keeps the webmail's built files in step with its sources. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { modified, waitForTurn } from './packages.js';
import { run } from './run.js';

/** Builds if need be, and returns the files whose change calls for another look. */
export async function buildWebmail(root, node) {
  const folder = join(root, 'services/webmail');
  const config = join(folder, 'vite.config.ts');
  if (!existsSync(join(root, 'pnpm-lock.yaml')) || !existsSync(config)) return []; // An installed package comes built.

  const src = join(folder, 'src');
  const inside = readdirSync(src, { recursive: true }).map((name) => join(src, name));
  const sources = [config, join(folder, 'index.html'), join(root, 'pnpm-workspace.yaml'), src, ...inside];
  const lastWritten = join(folder, 'dist/index.html.gzip');
  const isStale = () => sources.some((file) => statSync(file).mtimeMs > modified(lastWritten));
  if (isStale()) {
    const turn = await waitForTurn(root);
    try {
      if (isStale())
        run(node, ['node_modules/vite/bin/vite.js', 'build'], { cwd: folder, env: { NODE_ENV: 'production' } });
    } finally {
      turn.close();
    }
  }
  return [...sources, lastWritten];
}
