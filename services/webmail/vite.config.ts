import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { defineConfig } from 'vite';

const DIST = join(import.meta.dirname, 'dist');

export default defineConfig({
  logLevel: 'warn',
  build: {
    target: ['chrome123', 'firefox128', 'safari17.5'],
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // "use client" in libraries is for frameworks that render on a server.
    rolldownOptions: { onLog: (level, log, report) => log.code === 'MODULE_LEVEL_DIRECTIVE' || report(level, log) },
  },
  plugins: [{ name: 'compress', closeBundle: compress }],
});

/** The API sends these copies as they are. The launcher takes the one written last for the mark of a finished build. */
function compress(): void {
  const assets = readdirSync(join(DIST, 'assets')).map((name) => join(DIST, 'assets', name));
  for (const path of [...assets, join(DIST, 'index.html')]) {
    const content = readFileSync(path);
    writeFileSync(`${path}.br`, brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }));
    writeFileSync(`${path}.gzip`, gzipSync(content, { level: 9 }));
  }
}
