import { blobCopy } from '../blobs/blob-copy.ts';
import { COLLATIONS } from '../jmap/collations.ts';
import type { Capability } from '../jmap/registry.ts';
import { CORE_LIMITS } from '../limits.ts';
import { subscriptionMethods } from '../push/subscription-methods.ts';

/** RFC 8620. */
export const core: Capability = {
  uri: 'urn:ietf:params:jmap:core',
  describe: () => ({ ...CORE_LIMITS, collationAlgorithms: Object.keys(COLLATIONS) }),
  types: [],
  methods: {
    'Core/echo': async (_, args) => args,
    ...subscriptionMethods,
    'Blob/copy': blobCopy,
  },
};
