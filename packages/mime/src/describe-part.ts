/** Makes a part from its Content- fields, with the defaults of RFC 2045 and 2046. */
import { asMessageIds } from './header-forms.ts';
import { parseParameters } from './parameters.ts';
import type { Header, Part } from './part.ts';

export interface Place {
  headerStart: number;
  depth: number;
  /** The IMAP section number that the part has as a leaf. */
  partId: string;
  /** What the section numbers of its children start with. */
  childPrefix: string;
  defaultType: string;
}

const MEDIA_TYPE = /^[\w!#$&^.+-]+\/[\w!#$&^.+-]+$/;

/** The part is a leaf that runs to the end of `raw`, until the caller finds otherwise. */
export function describePart(raw: Buffer, place: Place, headers: Header[], bodyStart: number): Part {
  const contentType = parseParameters(firstValue(headers, 'content-type'));
  const disposition = parseParameters(firstValue(headers, 'content-disposition'));
  const encoding = parseParameters(firstValue(headers, 'content-transfer-encoding'));
  const contentId = firstValue(headers, 'content-id');
  const type = MEDIA_TYPE.test(contentType.value) ? contentType.value : place.defaultType;

  return {
    raw,
    partId: place.partId,
    depth: place.depth,
    headerStart: place.headerStart,
    bodyStart,
    end: raw.length,
    headers,
    type,
    params: contentType.params,
    charset: contentType.params.charset?.toLowerCase() || (type.startsWith('text/') ? 'us-ascii' : null),
    encoding: encoding.value || '7bit',
    disposition: disposition.value || null,
    dispositionParams: disposition.params,
    filename: disposition.params.filename || contentType.params.name || null,
    cid: contentId === undefined ? null : (asMessageIds(contentId)?.[0] ?? (contentId.trim() || null)),
    children: [],
  };
}

/** Of repeated Content- fields the first counts, as it does in mail clients and filters. */
function firstValue(headers: Header[], key: string): string | undefined {
  return headers.find((header) => header.key === key)?.value;
}
