const MB = 2 ** 20;

/** The limits that the session announces (RFC 8620 §2). */
export const CORE_LIMITS = {
  maxSizeUpload: 50 * MB,
  maxConcurrentUpload: 16,
  maxSizeRequest: 10 * MB,
  maxConcurrentRequests: 100,
  maxCallsInRequest: 64,
  maxObjectsInGet: 10_000,
  maxObjectsInSet: 5000,
};

/** The other limits. */
export const LIMITS = {
  responseBytes: 128 * MB,
  /** Of an email that is made or imported: as much as SMTP takes. */
  messageBytes: 50 * MB,
  /** As much as fits in a message once it is encoded. */
  attachmentBytes: 36 * MB,
  dataSources: 256,
  identities: 100,
  identityBytes: 256 * 1024,
  jsonDepth: 128,
  referencesPerCall: 32,
  properties: 100,
  filterNodes: 256,
  comparators: 16,
  eventStreamsPerUser: 100,
  /** How long a read may take before the store counts as unavailable. */
  readMs: 60_000,
};
