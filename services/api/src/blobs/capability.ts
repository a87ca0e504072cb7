import type { Capability } from '../jmap/registry.ts';
import { CORE_LIMITS, LIMITS } from '../limits.ts';
import { blobGet, DIGESTS } from './blob-get.ts';
import { blobLookup, HOLDER_TYPES } from './blob-lookup.ts';
import { blobUpload } from './blob-upload.ts';

/** RFC 9404. */
export const blob: Capability = {
  uri: 'urn:ietf:params:jmap:blob',
  describe: () => ({}),
  describeAccount: () => ({
    maxSizeBlobSet: CORE_LIMITS.maxSizeUpload,
    maxDataSources: LIMITS.dataSources,
    supportedTypeNames: Object.keys(HOLDER_TYPES),
    supportedDigestAlgorithms: Object.keys(DIGESTS),
  }),
  types: [],
  methods: { 'Blob/upload': blobUpload, 'Blob/get': blobGet, 'Blob/lookup': blobLookup },
};
