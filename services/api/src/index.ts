import type { Running } from '@postern/platform';
import type { ApiDeps } from './api.ts';

export type { ApiDeps } from './api.ts';
export { type Health, type ProbeDeps, startProbes } from './http/probes.ts';

/** Loaded on demand, so that a node that serves only the probes does not carry the API in memory. */
export async function startApi(deps: ApiDeps): Promise<Running> {
  const { serveApi } = await import('./serve-api.ts');
  return serveApi(deps);
}
