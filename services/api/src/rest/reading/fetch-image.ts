import { MemoryBudget } from '@postern/platform';
import { z } from 'zod';
import { Problem } from '../../http/problem.ts';
import { route } from '../route.ts';
import { failedDependency } from './failed-dependency.ts';

const MAX_IMAGE_BYTES = 10 * 2 ** 20;
const budget = new MemoryBudget(16 * MAX_IMAGE_BYTES);

/** The address at which `fetchImage` gives a picture. */
export function proxiedImageUrl(url: string): string {
  return `/v1/images?${new URLSearchParams({ url }).toString()}`;
}

export const fetchImage = route({
  method: 'GET',
  path: '/v1/images',
  summary: "Fetch a picture that a message names, so that its host does not learn the reader's address",
  needs: 'login',
  query: { url: z.url({ protocol: /^https?$/ }).max(8192) },
  produces: 'image/*',
  errors: { 424: 'The host is private or cannot be reached, or its answer is no picture of at most 10 MB.' },
  async run({ api, reply }, { query }) {
    const options = { maxBytes: MAX_IMAGE_BYTES, maxRedirects: 5, headers: { accept: 'image/*' } };
    const fetching = budget.spend(MAX_IMAGE_BYTES, () => api.targets.request(query.url, options));
    const { status, headers, body } = await fetching.catch(failedDependency);
    const type = /^(image\/[\w.+-]+|\w+\/octet-stream)/i.exec(headers['content-type'] ?? '')?.[0];
    if (status !== 200 || !type) throw new Problem(424, 'The host gave no picture.');
    // A stranger's bytes, which must not run as our origin if they are opened by themselves.
    await reply
      .headers({
        'content-type': type,
        'content-disposition': 'attachment',
        'content-security-policy': "sandbox; default-src 'none'",
        'x-content-type-options': 'nosniff',
        'cache-control': 'private, max-age=86400',
      })
      .send(body);
  },
});
