/** Every setting: its name, default, and what to tell an operator who gets it wrong. docs/settings.md lists them. */
import { isIP } from 'node:net';
import { resolve } from 'node:path';
import { z } from 'zod';
import { canonicalDomain } from './address.ts';
import { PosternError } from './errors.ts';
import { splitHostList } from './host-list.ts';
import { parseQuota, parseSize } from './size.ts';

const port = (fallback: number) =>
  z.coerce.number('Use a port number from 1 to 65535.').int().min(1).max(65_535).default(fallback);
const path = z.string().transform((value) => resolve(value));
const flag = (fallback: boolean) => z.stringbool('Use true or false.').default(fallback);
const url = (protocol: RegExp, example: string) => z.url({ protocol, error: `Use a URL such as ${example}.` });
const text = <T>(parse: (value: string) => T | null, cure: string) =>
  z.string().transform((value, context) => parse(value) ?? (context.addIssue(cure), z.NEVER));
const list = <T>(item: z.ZodType<T, string>) =>
  z
    .string()
    .transform((value) => value.split(/[\s,;]+/).filter(Boolean))
    .pipe(z.array(item))
    .default([]);
const bucket = z
  .string()
  .refine(
    (value) => isHostList(value, /^https?:$/),
    'Use a URL with a bucket, such as https://KEY:SECRET@host/bucket. Write a / in the secret as %2F.',
  );
const redis = z.string().refine((value) => {
  const isOneServer = splitHostList(value).length === 1 && z.url({ protocol: /^rediss?$/ }).safeParse(value).success;
  return isOneServer || isHostList(value, /^rediss?\+sentinel:$/);
}, 'Use a URL such as redis://host:6379, or redis+sentinel://first,second,third/name.');
const networks = list(z.string().refine(isNetwork, 'Use addresses or networks such as 127.0.0.1 or 10.0.0.0/8.'));

const schema = z.object({
  dataDir: path.prefault('./data'),
  hostname: text(canonicalDomain, 'Use the DNS name of this server, such as mail.example.org.').optional(),
  listen: z.string().refine(isIP, 'Use an IP address, such as 0.0.0.0 or ::.').default('127.0.0.1'),
  publicUrl: url(/^https?$/, 'https://mail.example.org')
    .transform((value) => value.replace(/\/+$/, ''))
    .optional(),
  smtpPort: port(2525),
  submissionPort: port(2587),
  submissionsPort: port(2465),
  mxPort: port(25),
  mtaStsPort: port(443),
  smarthost: url(/^smtps?$/, 'smtp://user:password@relay.example.org:587').optional(),
  sendLimitHourly: z.coerce.number('Use a number of recipients.').int().min(0).optional(),
  sendLimitDaily: z.coerce.number('Use a number of recipients.').int().min(0).optional(),
  imapPort: port(2143),
  imapsPort: port(2993),
  httpPort: port(8080),
  trustedProxies: networks,
  corsOrigins: list(text(originOf, 'Use origins such as https://app.example.org, without a path.')),
  metricsClients: networks,
  indexerAddress: z
    .string()
    .regex(/^([\w.-]+|\[[\da-f:.]+\]):[1-9]\d{0,4}$/i, 'Use a host and a port, such as 10.0.0.5:2700.')
    .optional(),
  balancers: networks,
  trustedSenders: networks,
  rateLimitFactor: z.coerce.number('Use a number above 0, such as 2 or 0.5.').positive().default(1),
  dnsBlocklists: list(text(canonicalDomain, 'Use DNS zones, such as zen.spamhaus.org.')),
  clamd: z
    .string()
    .regex(
      /^(\/.+|([\w.-]+|\[[\da-f:]+\]):\d{1,5})$/i,
      'Use the path of a socket, or an address such as 127.0.0.1:3310.',
    )
    .optional(),
  rspamdUrl: url(/^https?$/, 'http://127.0.0.1:11333')
    .transform((value) => value.replace(/\/+$/, ''))
    .optional(),
  databaseUrl: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'Use a URL such as postgres://user:password@host/postern.')
    .optional(),
  // A URL may have commas between its hosts.
  shardUrls: z
    .string()
    .transform((value) => value.split(/[\s,;]+(?=postgres(?:ql)?:\/\/)|\s+/))
    .pipe(z.array(z.string().regex(/^postgres(ql)?:\/\//, 'Use PostgreSQL URLs, separated by spaces.')))
    .default([]),
  redisUrl: redis.optional(),
  s3Url: bucket.optional(),
  coldS3Url: bucket.optional(),
  minFreeSpace: text(parseSize, 'Use a size such as 2GB.').optional(),
  tlsCertFile: path.optional(),
  tlsKeyFile: path.optional(),
  acmeEmail: z.email('Use the address to which the certificate authority may write.').optional(),
  acmeUrl: url(/^https$/, 'https://acme.example.org/directory').default(
    'https://acme-v02.api.letsencrypt.org/directory',
  ),
  mtaStsMode: z.enum(['testing', 'enforce', 'none'], 'Use testing, enforce or none.').default('testing'),
  sendReports: flag(false),
  masterKeyFile: z.string().optional(),
  dnsServers: list(z.string().refine(isDnsServer, 'Use addresses such as 127.0.0.1:53 or [::1]:53.')),
  defaultQuota: text(parseQuota, 'Use a size above 0 with its unit, such as 15GB.').default(15 * 2 ** 30),
  registrationDomains: list(text(canonicalDomain, 'Use domains of this server, such as example.org.')),
  allowPrivateTargets: flag(false),
  logLevel: z.enum(['debug', 'info', 'warn', 'error'], 'Use debug, info, warn or error.').default('info'),
});

/** Settings that mean nothing without another. */
const NEEDS = [
  ['tlsKeyFile', 'tlsCertFile'],
  ['acmeEmail', 'hostname'],
] as const;

export type Settings = ReturnType<typeof readSettings>;

export const SETTING_NAMES = Object.keys(schema.shape).map(variableName);

/** Reads the settings from environment variables. An empty variable counts as unset. */
export function readSettings(environment: Record<string, string | undefined>) {
  const given = Object.keys(schema.shape).map((key) => [key, environment[variableName(key)]?.trim() || undefined]);
  const { data, error } = schema.safeParse(Object.fromEntries(given));
  if (error) {
    // Values are not repeated, since some hold passwords.
    const faults = error.issues.map((issue) => `${variableName(String(issue.path[0]))} is not valid. ${issue.message}`);
    throw new PosternError('badSetting', [...new Set(faults)].join('\n'));
  }
  for (const [given, needed] of NEEDS) {
    if (data[given] === undefined || data[needed] !== undefined) continue;
    throw new PosternError('badSetting', `${variableName(given)} needs ${variableName(needed)}. Set both, or neither.`);
  }
  if (splitHostList(data.databaseUrl ?? '').length > 1 && data.redisUrl === undefined) {
    // BullMQ's own PostgreSQL client knows one host.
    throw new PosternError(
      'badSetting',
      'POSTERN_DATABASE_URL with several hosts needs POSTERN_REDIS_URL. Set it too.',
    );
  }
  const hostname = data.hostname ?? 'localhost';
  return {
    ...data,
    hostname,
    /** Without a host name the server is local: a developer's, and not on the Internet. */
    isLocal: data.hostname === undefined,
    publicUrl: data.publicUrl ?? defaultPublicUrl(data),
    /** A local server that was given no URL answers to whatever name it is called by. */
    hasFixedUrl: data.publicUrl !== undefined || data.hostname !== undefined,
  };
}

function defaultPublicUrl({ hostname, listen, httpPort, trustedProxies }: z.output<typeof schema>): string {
  if (hostname === undefined) return `http://${ownAddress(listen)}:${httpPort}`;
  return trustedProxies.length > 0 || httpPort === 443 ? `https://${hostname}` : `https://${hostname}:${httpPort}`;
}

/** The address at which this machine reaches a listener on `listen`, as it is written in a URL. */
export function ownAddress(listen: string): string {
  if (listen === '0.0.0.0' || listen === '::') return '127.0.0.1';
  return isIP(listen) === 6 ? `[${listen}]` : listen;
}

function variableName(key: string): string {
  return `POSTERN_${key.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

/** As a browser sends it. Apps and extensions have schemes of their own. */
function originOf(value: string): string | null {
  const parsed = URL.parse(value);
  return parsed?.host && !value.includes('*') && parsed.pathname.length <= 1
    ? `${parsed.protocol}//${parsed.host}`
    : null;
}

/** A URL of one or more hosts, with a path. */
function isHostList(value: string, protocol: RegExp): boolean {
  return splitHostList(value).every((each) => {
    const parsed = URL.parse(each);
    return parsed !== null && protocol.test(parsed.protocol) && parsed.host !== '' && parsed.pathname.length > 1;
  });
}

function isNetwork(value: string): boolean {
  const [, address = '', bits = '1'] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(value) ?? [];
  return isIP(address) !== 0 && Number(bits) <= (isIP(address) === 4 ? 32 : 128);
}

function isDnsServer(value: string): boolean {
  const host = URL.parse(`dns://${value}`)?.hostname.replace(/^\[|\]$/g, '');
  return isIP(value) !== 0 || isIP(host ?? '') !== 0;
}
