/** Attachments, and the signed URLs by which a browser or another program fetches one without the user's login. */
import type { Login } from '@postern/directory';
import type { EmailRef } from '@postern/mailstore';
import { type BodyLists, decodedSize, isSpareBody, type Part } from '@postern/mime';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Api } from '../../api.ts';
import { messageBlobId, partBlobId } from '../../blobs/blob-ids.ts';
import { sendBlob } from '../../blobs/download-route.ts';
import { openBlob } from '../../blobs/open-blob.ts';
import { Problem } from '../../http/problem.ts';
import { baseUrlOf } from '../../jmap/session.ts';
import { isObject } from '../../jmap/values.ts';
import { type RestCall, route } from '../route.ts';

const LIFETIME_MS = 15 * 60_000;

export const attachment = z.object({
  blobId: z.string(),
  filename: z.string().nullable(),
  mimeType: z.string(),
  size: z.int(),
  contentId: z.string().nullable(),
  url: z.string().describe('Needs no login, and works for 15 minutes'),
});

export type Attachment = z.output<typeof attachment>;

export const getAttachment = route({
  method: 'GET',
  path: '/v1/attachments/{blobId}',
  summary: 'Download an attachment, or by its own blobId a whole message',
  needs: 'read',
  schemes: [signedUrl],
  params: { blobId: z.string() },
  query: {
    name: z.string().default('attachment'),
    type: z.string().optional(),
    signature: z.string().optional().describe('Stands in for a login'),
  },
  headers: { range: z.string().optional() },
  produces: '*/*',
  errors: { 403: 'The signature has expired or is not valid.', 404: 'There is no such attachment.' },
  async run(call, { params, query: { name, type } }) {
    const blob = await openBlob(call.api, call, params.blobId);
    if (!blob) throw new Problem(404, 'There is no such attachment.');
    await sendBlob(call.reply, blob, { name, type });
  },
});

/** Every part that is not the message's text, pictures in its body too. */
export function describeAttachments(call: RestCall, email: EmailRef, lists: BodyLists): Attachment[] {
  const media = [...lists.textBody, ...lists.htmlBody].filter(({ type }) => !type.startsWith('text/'));
  const files = lists.attachments.filter((part) => !isSpareBody(part));
  return [...new Set([...media, ...files])].map((part) => describeAttachment(call, email, part));
}

function describeAttachment(call: RestCall, email: EmailRef, part: Part): Attachment {
  const { api, accountId, request, user } = call;
  const blobId = partBlobId(messageBlobId(call.account.id, email.key), part.partId ?? '');
  const query = new URLSearchParams({
    accountId,
    name: part.filename?.slice(0, 255) ?? '',
    type: part.type,
    signature: api.tickets.issue(purposeOf(blobId), user, Date.now() + LIFETIME_MS),
  });
  const url = `${baseUrlOf(api, request)}/v1/attachments/${blobId}?${query.toString()}`;
  return { blobId, filename: part.filename, mimeType: part.type, size: decodedSize(part), contentId: part.cid, url };
}

/** Refuses with 403, since a 401 would make a browser ask for a password. */
function signedUrl({ tickets, directory }: Api, { params, query }: FastifyRequest): Promise<Login> | undefined {
  if (!isObject(query) || !isObject(params) || typeof query.signature !== 'string') return undefined;
  const refusal = new Problem(403, 'This link has expired or is not valid. Fetch the message again for a new one.');
  const claim = tickets.read(purposeOf(String(params.blobId)), query.signature);
  if (!claim) throw refusal;
  const resuming = directory.logins.resume(claim.accountId, claim.credential);
  return resuming.then((login) => (login.kind === 'ok' ? login : Promise.reject(refusal)));
}

/** A blob id names its account. */
function purposeOf(blobId: string): string {
  return `attachment ${blobId}`;
}
