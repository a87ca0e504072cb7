/**
 * A caching stub resolver. Answers, negative ones too, are kept for their TTL in a cache of bounded
 * size, and callers who ask the same thing at the same time share one question. Failures are not kept.
 */
import { getServers } from 'node:dns';
import { domainToASCII } from 'node:url';
import { LRUCache } from 'lru-cache';
import { askServer, parseServer, type Server } from './ask-server.ts';
import { DnsFailure } from './dns-failure.ts';
import { NOERROR, NXDOMAIN, readAnswer, responseCode } from './read-answer.ts';
import type { Answer, RecordType } from './read-answer.ts';

export interface ResolverOptions {
  /** Recursive servers such as `127.0.0.1:53`, tried in order. By default, the system's. */
  servers?: readonly string[] | undefined;
  /** Says of every name under `.test` that it does not exist, without asking. */
  skipTestNames?: boolean;
  /** How long one lookup may take, over all its attempts. */
  deadlineMs?: number;
}

export interface Resolver {
  /** Resolves with what DNS says, which may be "no such name". Rejects only with a `DnsFailure`. */
  lookup<Type extends RecordType>(name: string, type: Type): Promise<Answer<Type>>;
}

const DEFAULT_DEADLINE_MS = 6000;
const MIN_ATTEMPTS = 3;
const CACHE_BYTES = 8 * 1024 * 1024;
const BYTES_PER_ENTRY = 200;
/** Each open question holds a socket. */
const MAX_OPEN_QUESTIONS = 2000;
const NO_SUCH_NAME: Answer = { nameExists: false, records: [], expiresAt: Infinity };

/** A local server asks nobody about test names, unless it was given servers of its own. */
export function resolverFor({ dnsServers, isLocal }: { dnsServers: string[]; isLocal: boolean }): Resolver {
  return createResolver({ servers: dnsServers, skipTestNames: isLocal && dnsServers.length === 0 });
}

export function createResolver(options: ResolverOptions = {}): Resolver {
  const { skipTestNames = false, deadlineMs = DEFAULT_DEADLINE_MS } = options;
  const servers = (options.servers?.length ? options.servers : getServers()).map(parseServer);
  const open = new Map<string, Promise<Answer>>();
  const cache = new LRUCache<string, Answer>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (answer, key) => BYTES_PER_ENTRY + key.length + JSON.stringify(answer.records).length,
  });

  function lookup<Type extends RecordType>(name: string, type: Type): Promise<Answer<Type>>;
  async function lookup(spelling: string, type: RecordType): Promise<Answer> {
    const name = toWireName(spelling);
    if (name === undefined || (skipTestNames && /(^|\.)test$/.test(name))) return NO_SUCH_NAME;

    const key = `${type} ${name}`;
    const cached = cache.get(key);
    if (cached && cached.expiresAt > Date.now()) return cached;
    const joined = open.get(key);
    if (joined) return joined;
    if (open.size >= MAX_OPEN_QUESTIONS) {
      throw new DnsFailure('ESERVFAIL', `DNS lookup of ${key} failed: too many open questions`);
    }

    const asking = askInTurn(servers, { name, type }, deadlineMs);
    open.set(key, asking);
    try {
      const answer = await asking;
      cache.set(key, answer);
      return answer;
    } finally {
      open.delete(key);
    }
  }

  return { lookup };
}

async function askInTurn(
  servers: Server[],
  question: { name: string; type: RecordType },
  deadlineMs: number,
): Promise<Answer> {
  const rounds = Math.ceil(MIN_ATTEMPTS / Math.max(servers.length, 1));
  const attempts = Array.from({ length: rounds }, () => servers).flat();
  let code: DnsFailure['code'] = 'ESERVFAIL';
  let reason = 'no DNS server is configured';

  for (const server of attempts) {
    const signal = AbortSignal.timeout(Math.ceil(deadlineMs / attempts.length));
    try {
      const response = await askServer(server, question, signal);
      const status = responseCode(response);
      if (status === NOERROR || status === NXDOMAIN) {
        return readAnswer(response, question.name, question.type);
      }
      code = 'ESERVFAIL';
      reason = `${server.host} answered with error code ${status}`;
    } catch (error) {
      code = signal.aborted ? 'ETIMEOUT' : 'ESERVFAIL';
      reason = signal.aborted ? `${server.host} did not answer` : String(error);
    }
  }
  throw new DnsFailure(code, `DNS lookup of ${question.type} ${question.name} failed: ${reason}`);
}

/** Lower-case ASCII without the root dot, or undefined for what cannot be a name (RFC 1035 2.3.4). */
function toWireName(spelling: string): string | undefined {
  const ascii = /^[ -~]*$/.test(spelling) ? spelling.toLowerCase() : domainToASCII(spelling);
  const name = ascii.endsWith('.') ? ascii.slice(0, -1) : ascii;
  return name.length <= 253 && /^[^.]{1,63}(\.[^.]{1,63})*$/.test(name) ? name : undefined;
}
