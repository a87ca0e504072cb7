/** An HTTP client that is bounded in size and time, and connects only to the addresses that it is given. */
import { type IncomingHttpHeaders, type IncomingMessage, request as plainRequest } from 'node:http';
import { request as tlsRequest } from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { describeError } from '@postern/platform';
import { TargetFailure } from './target-failure.ts';

export interface TargetRequest {
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  body?: Buffer | string;
  /** The longest response body; by default 1 MB. With 0 the body is not read. */
  maxBytes?: number;
  /** For the whole exchange, redirects included; by default 10 s. */
  timeoutMs?: number;
  /** How many redirects a GET follows; by default none. Each is checked anew, and none may lead from HTTPS to HTTP. */
  maxRedirects?: number;
  signal?: AbortSignal;
}

export interface TargetResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

type Guard = (host: string) => Promise<string[]>;

const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export async function request(guard: Guard, given: string | URL, options: TargetRequest): Promise<TargetResponse> {
  const { method = 'GET', maxBytes = 2 ** 20, timeoutMs = 10_000, maxRedirects = 0 } = options;
  const deadline = AbortSignal.timeout(timeoutMs);
  const signal = options.signal ? AbortSignal.any([deadline, options.signal]) : deadline;
  let url = checkUrl(URL.parse(String(given)));
  try {
    for (let redirects = 0; ; redirects++) {
      const response = await send(url, await guard(url.hostname), { ...options, signal });
      const { statusCode: status = 0, headers } = response;
      const isFollowed = REDIRECTS.has(status) && method === 'GET' && maxRedirects > 0;
      if (!isFollowed || !headers.location) return { status, headers, body: await readBody(response, maxBytes) };

      response.destroy();
      if (redirects === maxRedirects) throw new TargetFailure('tooManyRedirects', `${url.host} redirects too often.`);
      url = checkUrl(URL.parse(headers.location, url.href), url);
    }
  } catch (cause) {
    if (cause instanceof TargetFailure) throw cause;
    if (deadline.aborted) throw new TargetFailure('timeout', `${url.host} did not answer in ${timeoutMs / 1000} s.`);
    throw new TargetFailure('unreachable', `${url.host} could not be reached: ${describeError(cause)}`, { cause });
  }
}

function checkUrl(url: URL | null, previous?: URL): URL {
  const protocols = previous?.protocol === 'https:' ? ['https:'] : ['https:', 'http:'];
  if (url && protocols.includes(url.protocol)) return url;
  throw new TargetFailure('badUrl', `The URL must start with ${protocols.join(' or ')}`);
}

function send(url: URL, addresses: string[], options: TargetRequest): Promise<IncomingMessage> {
  const { method, body, signal } = options;
  const checked = addresses.map((address) => ({ address, family: isIP(address) }));
  const lookup: LookupFunction = (_host, _options, answer) => setImmediate(() => answer(null, checked));
  // Without an agent, no connection is shared and no proxy from the environment is used.
  const connection = { lookup, autoSelectFamily: true, agent: false, signal };
  const headers = { 'user-agent': 'Postern', ...options.headers };
  return new Promise((resolve, reject) => {
    (url.protocol === 'https:' ? tlsRequest : plainRequest)(url, { ...connection, method, headers }, resolve)
      .on('error', reject)
      .on('close', () => reject(new Error('the connection closed without a response')))
      .end(body);
  });
}

async function readBody(response: IncomingMessage, maxBytes: number): Promise<Buffer> {
  if (maxBytes === 0) {
    response.destroy();
    return Buffer.alloc(0);
  }
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new TargetFailure('tooLarge', `The response is longer than ${maxBytes} bytes.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
