export { createResolver, resolverFor } from './create-resolver.ts';
export type { Resolver, ResolverOptions } from './create-resolver.ts';
export { DnsFailure } from './dns-failure.ts';
export type { Answer, Records, RecordType } from './read-answer.ts';
export { addressesOf, reverseName } from './names.ts';
