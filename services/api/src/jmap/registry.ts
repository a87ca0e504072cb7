import type { Metrics } from '@postern/platform';
import type { Access } from '../access.ts';
import type { Api } from '../api.ts';
import type { Method } from './method.ts';

export interface Capability {
  uri: string;
  /** Its entry in the session's `capabilities`. `baseUrl` is where this client reaches the server. */
  describe(baseUrl: string, api: Api): object;
  /** Its entry in an account's `accountCapabilities`, if it has to do with accounts. */
  describeAccount?(access: Access): object;
  /** The types whose states are pushed. */
  types: string[];
  methods: Record<string, Method>;
}

/** The capabilities of a running server. */
export class Registry {
  readonly capabilities: Capability[];
  readonly types: string[];
  readonly #methods = new Map<string, { uri: string; method: Method }>();

  constructor(capabilities: Capability[], metrics: Metrics) {
    this.capabilities = capabilities;
    this.types = capabilities.flatMap(({ types }) => types);
    const seconds = metrics.timer('jmap_call_seconds', 'Time taken by JMAP method calls', ['method']);
    for (const { uri, methods } of capabilities) {
      for (const [name, run] of Object.entries(methods)) {
        const method: Method = (call, args) => {
          const stop = seconds.startTimer({ method: name });
          return run(call, args).finally(() => stop());
        };
        this.#methods.set(name, { uri, method });
      }
    }
  }

  has(uri: string): boolean {
    return this.capabilities.some((capability) => capability.uri === uri);
  }

  find(name: string): { uri: string; method: Method } | undefined {
    return this.#methods.get(name);
  }
}
