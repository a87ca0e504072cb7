/** The webmail's built files. Its build leaves a Brotli and a gzip copy beside each. */
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { errorCode } from '@postern/platform';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { Api } from '../api.ts';
import { acceptsEncoding } from '../http/compress.ts';
import { Problem } from '../http/problem.ts';

const PAGES = ['/', '/mail/*', '/settings/*', '/console/*', '/shared/*'];

const ENCODINGS = ['br', 'gzip'] as const;

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** A message's frame inherits this policy and narrows it. Inline styles are allowed because mail is made of them. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const PAGE_HEADERS = {
  'cache-control': 'no-cache',
  'content-security-policy': POLICY,
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-dns-prefetch-control': 'off',
};

export function pageRoutes(app: FastifyInstance, { webmailFolder }: Api): void {
  for (const path of PAGES) {
    app.get(path, async (_, reply) => {
      const missing = new Problem(503, 'The webmail is not built. Start the server with `npm start` or bin/postern.');
      return (await readBuilt(reply, join(webmailFolder, 'index.html'), PAGE_HEADERS)) ?? Promise.reject(missing);
    });
  }

  app.get<{ Params: { name: string } }>('/assets/:name', async ({ params: { name } }, reply) => {
    const headers = { 'cache-control': 'public, max-age=31536000, immutable' }; // A name holds its content's hash.
    const isAsset = /^[\w-]{1,100}\.(js|css|svg)$/.test(name);
    const content = isAsset ? await readBuilt(reply, join(webmailFolder, 'assets', name), headers) : undefined;
    if (!content) throw new Problem(404, 'There is no such file.');
    return content;
  });
}

async function readBuilt(reply: FastifyReply, path: string, headers: object): Promise<Buffer | undefined> {
  const encoding = ENCODINGS.find((each) => acceptsEncoding(reply.request, each));
  try {
    const content = await readFile(encoding ? `${path}.${encoding}` : path);
    void reply.headers({
      ...headers,
      ...(encoding && { 'content-encoding': encoding }),
      'content-type': TYPES[extname(path)],
      'x-content-type-options': 'nosniff',
      vary: 'accept-encoding',
    });
    return content;
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}
