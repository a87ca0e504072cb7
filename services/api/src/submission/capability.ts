import { identityMethods } from '../identity/identity-methods.ts';
import type { Capability } from '../jmap/registry.ts';

/** RFC 8621 §6 and §7. */
export const submission: Capability = {
  uri: 'urn:ietf:params:jmap:submission',
  describe: () => ({}),
  describeAccount: () => ({ maxDelayedSend: 0, submissionExtensions: {} }),
  types: ['Identity'],
  methods: identityMethods,
};
