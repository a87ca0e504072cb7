/** Bytes to a part tree with offsets, decoded headers and text. Pure, synchronous and linear in its input. */
export {
  asAddresses,
  asGroupedAddresses,
  writtenAddresses,
  type WrittenAddress,
  type Address,
  type AddressGroup,
} from './addresses.ts';
export { baseSubject } from './base-subject.ts';
export { bodyLists, type BodyLists, isSpareBody } from './body-lists.ts';
export { asDate, formatDate } from './date.ts';
export { decodeBody, decodeBodyUpTo, decodedSize, hasKnownEncoding } from './decode-body.ts';
export { decodeText, type DecodedText } from './decode-text.ts';
export { findPart, leaves } from './find-part.ts';
export { asMessageIds, asText, asUrls } from './header-forms.ts';
export { lastHeader, parseHeaders } from './headers.ts';
export { htmlToText } from './html-to-text.ts';
export { MAX_HOPS, MIME_LIMITS } from './limits.ts';
export { type BodyLocation, locateBody, streamBody } from './locate-body.ts';
export { parseParameters, writtenParameters } from './parameters.ts';
export { exceededLimit, parseAttached, parseMessage } from './parse-message.ts';
export type { Header, Part } from './part.ts';
export { summarize, type Summary } from './summarize.ts';
export { unicodeCasemap } from './unicode-casemap.ts';
