/** Loaded with --import, it makes a build whose commits do not wait for a standby, by changing one word as it loads. */
import { registerHooks } from 'node:module';

const WAITING = "synchronous_commit: 'on'";

registerHooks({
  load(url, context, nextLoad) {
    const module = nextLoad(url, context);
    if (!url.endsWith('/platform/src/primary.ts')) return module;
    const source = Buffer.from(module.source as string).toString();
    if (!source.includes(WAITING)) throw new Error(`${url} no longer says ${WAITING}.`);
    return { ...module, source: source.replace(WAITING, "synchronous_commit: 'local'") };
  },
});
