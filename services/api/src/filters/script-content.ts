/** The text of a script that a client gives, in a blob or directly. */
import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { compileScript, type Script, SIEVE_LIMITS, SieveError } from '@postern/sieve';
import { openBlob } from '../blobs/open-blob.ts';
import { invalidProperties, SetError } from '../jmap/errors.ts';
import { type AccountCall, resolveId } from '../jmap/method.ts';

export interface CheckedScript {
  content: string;
  script: Script;
}

/** A fault is returned, not thrown, since it belongs to one record or to one field of a response. */
export async function checkScript(
  call: AccountCall,
  { blobId, content: given }: { blobId?: unknown; content?: unknown },
): Promise<CheckedScript | SetError> {
  const content = typeof given === 'string' ? given : await readBlob(call, blobId);
  if (content instanceof SetError) return content;
  if (Buffer.byteLength(content) > SIEVE_LIMITS.scriptBytes) return tooLarge();
  try {
    return { content, script: compileScript(content) };
  } catch (error) {
    if (error instanceof SieveError) return new SetError('invalidSieve', error.message);
    throw error;
  }
}

async function readBlob(call: AccountCall, blobId: unknown): Promise<string | SetError> {
  if (typeof blobId !== 'string') return invalidProperties(['blobId'], 'A script needs a blobId or its content.');
  const blob = await openBlob(call.api, call, resolveId(call, blobId));
  if (!blob) return new SetError('blobNotFound', 'There is no such blob.', { notFound: [blobId] });
  if (blob.size > SIEVE_LIMITS.scriptBytes) return tooLarge();
  const bytes = await buffer(blob.read());
  return isUtf8(bytes) ? bytes.toString() : new SetError('invalidSieve', 'A script must be saved as UTF-8.');
}

function tooLarge(): SetError {
  return new SetError('tooLarge', `A script can have ${SIEVE_LIMITS.scriptBytes} bytes.`);
}
