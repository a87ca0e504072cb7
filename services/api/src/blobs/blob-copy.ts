/** Blob/copy (RFC 8620 §6.3). A copy is an upload of the other account. */
import { MethodError, SetError } from '../jmap/errors.ts';
import { accountMethod, openSourceAccount, resolveId } from '../jmap/method.ts';
import { applyEach, checkRecordCount } from '../jmap/standard-set.ts';
import { id, strings } from '../jmap/values.ts';
import { openBlob } from './open-blob.ts';
import { storeUpload, uploadAllowance } from './store-upload.ts';

export const blobCopy = accountMethod({
  arguments: { fromAccountId: id, blobIds: strings },
  needs: 'write',
  async run(call, { fromAccountId, blobIds }) {
    if (fromAccountId === call.accountId) throw new MethodError('invalidArguments', 'A copy is between two accounts.');
    const source = await openSourceAccount(call, fromAccountId);
    checkRecordCount(blobIds.length);
    const allow = uploadAllowance();

    const { done, refused } = await applyEach([...new Set(blobIds).entries()], async (blobId) => {
      const blob = await openBlob(call.api, source, resolveId(call, blobId));
      // As in RFC 8621, and as the public test suite requires. RFC 8620 suggests notFound.
      if (!blob) throw new SetError('blobNotFound', 'There is no such blob.', { notFound: [blobId] });
      allow(blob.size);
      return (await storeUpload(call.api, call, blob.read())).blobId;
    });
    return { fromAccountId, copied: done, notCopied: refused };
  },
});
