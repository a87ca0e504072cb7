/** `/healthz`, `/readyz` and `/metrics`, which every node serves whatever its roles. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Log, LOOPBACK, type Running } from '@postern/platform';
import { directlyFrom } from './peer.ts';
import { WebServer, type WebServerDeps } from './web-server.ts';

export interface Health {
  /** Whether the node takes mail now. */
  isReady(): Promise<boolean>;
  /** In Prometheus's text format. */
  metrics(): Promise<string>;
}

export interface ProbeDeps extends WebServerDeps {
  log: Log;
  health: Health;
}

type Answer = [status: number, text: string];

const PROBES = new Map<string, (deps: ProbeDeps, request: IncomingMessage) => Promise<Answer>>([
  ['/healthz', async () => [200, 'ok\n']],
  ['/readyz', async ({ health }) => ((await health.isReady()) ? [200, 'ready\n'] : [503, 'not ready\n'])],
  ['/metrics', scrape],
]);

/** For a node without the api role. */
export async function startProbes(deps: ProbeDeps): Promise<Running> {
  const web = new WebServer(deps);
  web.server.on('request', (request, response) => {
    if (!answerProbe(deps, request, response)) send(response, [404, 'This node does not have the api role.\n']);
  });
  await web.listen();
  return web;
}

/** False if the request is not for a probe, and is still to be answered. */
export function answerProbe(deps: ProbeDeps, request: IncomingMessage, response: ServerResponse): boolean {
  const probe = PROBES.get(request.url?.split('?', 1)[0] ?? '');
  if (!probe) return false;
  void probe(deps, request)
    .catch((err: unknown): Answer => {
      deps.log.warn({ err }, 'a probe failed');
      return [503, 'unavailable\n'];
    })
    .then((answer) => send(response, answer));
  return true;
}

async function scrape({ settings, health }: ProbeDeps, request: IncomingMessage): Promise<Answer> {
  const mayScrape = directlyFrom([...LOOPBACK, ...settings.metricsClients]);
  if (mayScrape(request)) return [200, await health.metrics()];
  return [403, 'Metrics are for direct clients on loopback or in POSTERN_METRICS_CLIENTS.\n'];
}

function send(response: ServerResponse, [status, text]: Answer): void {
  const type = 'text/plain; version=0.0.4; charset=utf-8';
  response.writeHead(status, { 'content-type': type, 'cache-control': 'no-store' }).end(text);
}
