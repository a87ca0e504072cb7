import { mtaStsPolicy } from '@postern/publish';
import type { FastifyInstance } from 'fastify';
import type { Api } from '../api.ts';
import { Problem } from './problem.ts';

/** RFC 8461 §3.3: senders fetch a domain's policy from `mta-sts.` and its name. */
export function mtaStsRoute(app: FastifyInstance, { settings, directory }: Api): void {
  app.get('/.well-known/mta-sts.txt', async ({ hostname }, reply) => {
    const domain = /^mta-sts\.(.+)$/.exec(hostname.toLowerCase())?.[1];
    if (domain === undefined || !(await directory.domains.has(domain))) {
      throw new Problem(404, 'A policy is served at mta-sts.DOMAIN, for the domains of this server.');
    }
    return reply.type('text/plain').send(mtaStsPolicy(settings));
  });
}
