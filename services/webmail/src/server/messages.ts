/** Messages and drafts as /v1 gives them. HTML of a message is sanitised by the server. */
import { withoutOverrides } from '../ui/format.ts';
import { request, withQuery } from './http.ts';
import { downloadUrl } from './jmap.ts';
import type { Address } from './types.ts';

export interface Attachment {
  blobId: string;
  filename: string | null;
  mimeType: string;
  size: number;
  contentId: string | null;
}

interface Content {
  from: Address | null;
  to: Address[];
  cc: Address[];
  bcc: Address[];
  replyTo: Address[];
  subject: string;
  bodyHtml: string | null;
  attachments: Attachment[];
}

export interface Message extends Content {
  id: string;
  blobId: string;
  labels: string[];
  receivedAt: string;
  bodyText: string;
  bodyCss: string;
  hasRemoteImages: boolean;
  isTruncated: boolean;
}

export interface Draft extends Content {
  id: string;
  version: number;
  /** The email of this version. */
  messageId: string;
  bodyText: string | null;
  inReplyTo: string | null;
  references: string[];
}

const USUAL_NAMES: Record<string, string> = {
  'message/rfc822': 'Message.eml',
  'text/calendar': 'Invitation.ics',
  'application/pgp-signature': 'Signature.asc',
  'message/delivery-status': 'Delivery report.txt',
};

const SIGNED_URL = /https?:\/\/[^\s"'<>]{1,300}?\/v1\/attachments\/([\w-]+)\?[^\s"'<>]{0,4000}?signature=[\w.-]+/g;

/** Pictures on the web are left out, fetched through our server, or, for quoting, named as the sender named them. */
export function loadMessage(id: string, remoteImages: 'false' | 'proxy' | 'true'): Promise<Message> {
  return request('GET', withQuery(`/v1/messages/${id}`, { remoteImages }));
}

/** The message's HTML with its own pictures named by `urlOf`, and those pictures. A signed URL must never be passed on. */
export function withInlineImages({ bodyHtml, attachments }: Message, urlOf: (image: Attachment) => string) {
  const images = new Set<Attachment>();
  const html = (bodyHtml ?? '').replace(SIGNED_URL, (url, blobId) => {
    const image = attachments.find((each) => each.blobId === blobId);
    if (image) images.add(image);
    return image ? urlOf(image).replace(/[&"'<>()\s]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`) : url;
  });
  return { html, images };
}

export function fileNameOf({ filename, mimeType }: Attachment): string {
  const picture = /^image\/(\w+)/.exec(mimeType)?.[1];
  return withoutOverrides(filename || (picture ? `Picture.${picture}` : (USUAL_NAMES[mimeType] ?? 'Attachment')));
}

export function attachmentUrl(file: Attachment): string {
  return downloadUrl(file.blobId, fileNameOf(file), file.mimeType);
}

export async function findDraft(emailId: string): Promise<Draft> {
  type Page = { drafts: Pick<Draft, 'id' | 'messageId'>[]; nextPageToken: string | null };
  let pageToken: string | null = '';
  while (pageToken !== null) {
    const page: Page = await request('GET', withQuery('/v1/drafts', { limit: 500, pageToken }));
    const found = page.drafts.find(({ messageId }) => messageId === emailId);
    if (found) return request('GET', `/v1/drafts/${found.id}`);
    pageToken = page.nextPageToken;
  }
  throw new Error('This draft has been changed, sent or deleted.');
}
