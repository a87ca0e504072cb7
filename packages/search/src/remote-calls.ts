/**
 * Both ends of a call to an indexer in another process. Request and reply are sealed with a key derived from the master
 * key, so only this installation's nodes can ask, or read what is asked, and no certificates have to be handed out.
 */
import { randomBytes } from 'node:crypto';
import type { Hits } from '@postern/mailstore';
import { describeError, errorCode, isOutage, type MasterKey, PosternError, seal, unseal } from '@postern/platform';
import type { Indexer } from './indexer.ts';

type Call = { [Name in keyof Indexer]: [Name, ...Parameters<Indexer[Name]>] }[keyof Indexer];

interface Request {
  id: string;
  at: number;
  call: Call;
}

interface Reply {
  /** Of the request, so that an old reply cannot be passed off as a new one. */
  id: string;
  result?: unknown;
  failure?: { code: string; message: string };
}

type EncodedHits = Record<keyof Hits, string>;

const NONCE_BYTES = 12;
const TIMEOUT_MS = 40_000;
const MAX_AGE_MS = 300_000;

/** Its methods throw `indexerUnreachable` if no indexer of this installation answers. */
export function remoteIndexer(url: string, masterKey: MasterKey): Indexer {
  const key = masterKey.derive('indexer');
  async function send<T>(...call: Call): Promise<T> {
    const request: Request = { id: randomBytes(8).toString('hex'), at: Date.now(), call };
    const reply = await post(url, key, request).catch((error: unknown) => {
      throw new PosternError('indexerUnreachable', `The indexer at ${url} does not answer: ${describeError(error)}`);
    });
    if (reply.failure) throw new PosternError(reply.failure.code, reply.failure.message);
    return reply.result as T;
  }
  return {
    find: async (account, filter) => decodeHits(await send('find', account, filter)),
    findFragment: (account, fragment) => send('findFragment', account, fragment),
    discard: (account) => send('discard', account),
    advance: (account) => send('advance', account),
  };
}

/** The sealed reply, or null for a request that is not from this installation, or is not recent. */
export async function answerCall(indexer: Indexer, masterKey: MasterKey, sealed: Buffer): Promise<Buffer | null> {
  const key = masterKey.derive('indexer');
  const request = (await Promise.try(open, key, sealed).catch(() => null)) as Request | null;
  if (!request || !(Math.abs(Date.now() - request.at) < MAX_AGE_MS)) return null;
  try {
    return close(key, { id: request.id, result: await perform(indexer, request.call) });
  } catch (error) {
    const code = isOutage(error) ? 'searchUnavailable' : (errorCode(error) ?? 'internal');
    return close(key, { id: request.id, failure: { code, message: describeError(error) } });
  }
}

async function perform(indexer: Indexer, call: Call): Promise<unknown> {
  if (call[0] === 'find') return encodeHits(await indexer.find(call[1], call[2]));
  if (call[0] === 'findFragment') return indexer.findFragment(call[1], call[2]);
  return indexer[call[0]](call[1]);
}

function encodeHits({ keys, threadIds, arrivals }: Hits): EncodedHits {
  const encode = ({ buffer }: Float64Array) => Buffer.from(buffer).toString('base64');
  return { keys: encode(keys), threadIds: encode(threadIds), arrivals: encode(arrivals) };
}

function decodeHits({ keys, threadIds, arrivals }: EncodedHits): Hits {
  const decode = (text: string) => new Float64Array(new Uint8Array(Buffer.from(text, 'base64')).buffer);
  return { keys: decode(keys), threadIds: decode(threadIds), arrivals: decode(arrivals) };
}

async function post(url: string, key: Buffer, request: Request): Promise<Reply> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { method: 'POST', body: close(key, request), redirect: 'error', signal });
  const sealed = Buffer.from(await response.arrayBuffer());
  if (!response.ok) throw new Error(`status ${response.status}`);
  const reply = open(key, sealed) as Reply;
  if (reply.id !== request.id) throw new Error('the reply is to another request');
  return reply;
}

function close(key: Buffer, message: Request | Reply): Buffer<ArrayBuffer> {
  const nonce = randomBytes(NONCE_BYTES);
  return Buffer.concat([nonce, ...seal(key, nonce, [Buffer.from(JSON.stringify(message))])]);
}

function open(key: Buffer, sealed: Buffer): unknown {
  return JSON.parse(unseal(key, sealed.subarray(0, NONCE_BYTES), sealed.subarray(NONCE_BYTES)).toString());
}
