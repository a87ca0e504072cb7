import { UPLOAD_LIMITS } from '@postern/mailstore';
import type { Access } from '../access.ts';
import type { Api } from '../api.ts';
import { SetError } from '../jmap/errors.ts';
import { uploadBlobIds } from './blob-ids.ts';

/** The caller bounds the size. */
export async function storeUpload(
  { mailstore }: Api,
  { account, userId }: Access,
  content: AsyncIterable<Buffer>,
): Promise<{ blobId: string; size: number }> {
  const { id, size } = await mailstore.uploads.add(account, userId, content);
  return { blobId: uploadBlobIds.format(account.id, id), size };
}

/** Gives a check for each blob of one call, which may make no more than can be kept together. */
export function uploadAllowance(): (size: number) => void {
  let { bytes, count } = UPLOAD_LIMITS;
  return (size) => {
    if (size > bytes || count === 0) throw new SetError('overQuota', 'No more uploads can be kept at once.');
    bytes -= size;
    count--;
  };
}
