/** What one message may hold before parsing stops descending, and the words in which to refuse more. */
export const MIME_LIMITS = {
  /** The headers of the message and of all its parts together. */
  headerBytes: 1024 * 1024,
  parts: 2000,
  nesting: 50,
} as const;

export type Limit = keyof typeof MIME_LIMITS;

export const REFUSALS: Record<Limit, string> = {
  headerBytes: `Message headers are larger than ${MIME_LIMITS.headerBytes} bytes`,
  parts: `Message has more than ${MIME_LIMITS.parts} MIME parts`,
  nesting: `Message has MIME parts nested more than ${MIME_LIMITS.nesting} deep`,
};

/** A message with this many Received fields is in a loop (RFC 5321 section 6.3). */
export const MAX_HOPS = 100;
