import { splitHostList } from './host-list.ts';

const SENTINEL_PORT = 26_379;
const ANSWER_MS = 2000;
/** A server that is frozen or cut off closes no connection. This is longer than a worker blocks for a job. */
const SILENCE_MS = 15_000;

/**
 * The arguments of ioredis's constructor. `redis+sentinel://:password@first,second/name` asks those Sentinels for the
 * primary of that name, and follows when they announce another. They have the same password as the servers.
 */
export function redisArguments<Options extends object>(url: string, options: Options): [url: string, Options] {
  const sentinels = /^rediss?\+sentinel:/.test(url) ? splitHostList(url).map((each) => new URL(each)) : [];
  const [first] = sentinels;
  if (!first) return [url, { socketTimeout: SILENCE_MS, ...options }];

  const [username, password] = [first.username, first.password].map(decodeURIComponent);
  const isSecure = first.protocol.startsWith('rediss');
  return [
    'redis://primary',
    {
      sentinels: sentinels.map(({ hostname, port }) => ({
        host: hostname.replace(/^\[|\]$/g, ''),
        port: Number(port || SENTINEL_PORT),
      })),
      name: decodeURIComponent(first.pathname.slice(1)),
      username,
      password,
      sentinelUsername: username,
      sentinelPassword: password,
      ...(isSecure && { tls: {}, sentinelTLS: {}, enableTLSForSentinelMode: true }),
      failoverDetector: true,
      connectTimeout: ANSWER_MS,
      sentinelCommandTimeout: ANSWER_MS,
      socketTimeout: SILENCE_MS,
      sentinelReconnectStrategy: () => ANSWER_MS,
      ...options,
    },
  ];
}
