/** Uploads of attachments, whole or in pieces. The headers are those of the tus protocol. */
import type { IncomingMessage } from 'node:http';
import { idsOf, type ResumableUpload, ResumableUploads } from '@postern/mailstore';
import { z } from 'zod';
import { uploadBlobIds } from '../../blobs/blob-ids.ts';
import { storeUpload } from '../../blobs/store-upload.ts';
import { boundedBody } from '../../blobs/upload-route.ts';
import { Problem } from '../../http/problem.ts';
import { type RestCall, route } from '../route.ts';
import { MAX_ATTACHMENT_BYTES } from './send-message.ts';

const resumableIds = idsOf('R');
const params = { id: z.string() };
const bytes = z.string().regex(/^\d+$/);
const errors = { 404: 'There is no such upload. One is kept for a day.' };

const upload = z.object({
  id: z.string().nullable().describe('Null for an upload that came whole'),
  size: z.int(),
  offset: z.int().describe('How many bytes have arrived'),
  blobId: z.string().nullable().describe('For `attachments`, once all have'),
});

export const startUpload = route({
  method: 'POST',
  path: '/v1/uploads',
  summary: 'Upload a file, or start a resumable upload',
  description: 'Without Upload-Length the body is the whole file. With it, the body is its start, and may be empty.',
  needs: 'write',
  headers: { 'upload-length': bytes.optional() },
  accepts: '*/*',
  response: upload,
  status: 201,
  errors: { 413: 'The file is over 25 MB.' },
  async run(call) {
    const size = countIn(call, 'upload-length');
    if (size === undefined) {
      const { blobId, size: stored } = await storeUpload(call.api, call, boundedBody(call.request.raw));
      return { id: null, size: stored, offset: stored, blobId };
    }
    if (size > MAX_ATTACHMENT_BYTES) throw new Problem(413, `A file can have ${MAX_ATTACHMENT_BYTES / 2 ** 20} MB.`);
    const started = await uploadsOf(call).start(size);
    void call.reply.header('location', `/v1/uploads/${resumableIds.format(call.account.id, started.id)}`);
    return append(call, started);
  },
});

export const continueUpload = route({
  method: 'PATCH',
  path: '/v1/uploads/{id}',
  summary: 'Add the next bytes to an upload',
  description: 'If the connection breaks, what has arrived is kept. Ask for the offset, and go on from there.',
  needs: 'write',
  params,
  headers: { 'upload-offset': bytes },
  accepts: '*/*',
  response: upload,
  errors: { ...errors, 409: 'Upload-Offset is not where the upload stands. The member `offset` is.' },
  async run(call, { params: { id } }) {
    const current = await existing(call, id);
    if (countIn(call, 'upload-offset') !== current.received) throw wrongOffset(current);
    return append(call, current);
  },
});

export const getUpload = route({
  method: 'GET',
  path: '/v1/uploads/{id}',
  summary: 'Ask how far an upload has come',
  needs: 'write',
  params,
  response: upload,
  errors,
  run: async (call, { params: { id } }) => describe(call, await uploadsOf(call).finish(await existing(call, id))),
});

async function append(call: RestCall, current: ResumableUpload) {
  const uploads = uploadsOf(call);
  const appended = await uploads.append(current, whatArrives(call.request.raw, current.size - current.received));
  if (!appended) throw wrongOffset(await existing(call, resumableIds.format(call.account.id, current.id)));
  return describe(call, await uploads.finish(appended));
}

/** Ends quietly if the connection breaks. */
async function* whatArrives(request: IncomingMessage, room: number): AsyncGenerator<Buffer> {
  try {
    for await (const chunk of boundedBody(request)) {
      if ((room -= chunk.length) < 0) throw new Problem(413, 'The body goes past Upload-Length.');
      yield chunk;
    }
  } catch (error) {
    if (!request.readableAborted) throw error;
  }
}

async function existing(call: RestCall, id: string): Promise<ResumableUpload> {
  const found = await uploadsOf(call).find(resumableIds.parse(call.account.id, id) ?? -1);
  if (!found) throw new Problem(404, errors[404]);
  return found;
}

function describe({ account, reply }: RestCall, { id, size, received, uploadId }: ResumableUpload) {
  void reply.headers({ 'upload-offset': received, 'upload-length': size });
  const blobId = uploadId === null ? null : uploadBlobIds.format(account.id, uploadId);
  return { id: resumableIds.format(account.id, id), size, offset: received, blobId };
}

function countIn({ request }: RestCall, header: string): number | undefined {
  const value = request.headers[header]?.toString();
  if (value === undefined) return undefined;
  if (!/^\d{1,15}$/.test(value)) throw new Problem(400, `The header ${header} must be a number of bytes.`);
  return Number(value);
}

function wrongOffset({ received: offset }: ResumableUpload): Problem {
  return new Problem(409, `The upload stands at byte ${offset}. Give that as Upload-Offset.`, { members: { offset } });
}

function uploadsOf({ api, account, userId }: RestCall): ResumableUploads {
  return new ResumableUploads(api.mailstore, account, userId);
}
