const MB = 2 ** 20;

/** The limits that the session announces (RFC 8620 §2). */
export const CORE_LIMITS = {
  maxSizeUpload: 0,
  maxConcurrentUpload: 0,
  maxSizeRequest: 10 * MB,
  maxConcurrentRequests: 100,
  maxCallsInRequest: 64,
  maxObjectsInGet: 10_000,
  maxObjectsInSet: 5000,
};

/** The limits for which JMAP has no word. */
export const LIMITS = {
  responseBytes: 128 * MB,
  jsonDepth: 128,
  referencesPerCall: 32,
  properties: 100,
  filterNodes: 256,
  comparators: 16,
  eventStreamsPerUser: 100,
  /** How long a read may take before the store counts as unavailable. */
  readMs: 60_000,
};
