/** Lists a zip file by its central directory, as the programs that open it do, and inflates only as much as is asked. */
import { constants, inflateRawSync } from 'node:zlib';

export interface ZipEntry {
  name: string;
  /** The content that the first `storedBytes` hold. Nothing if it is encrypted, damaged, or longer than `maxLength`. */
  read(storedBytes: number, maxLength: number): Buffer | undefined;
}

const DIRECTORY_RECORD = Buffer.from('PK\x01\x02', 'latin1');
const RECORD_BYTES = 46;
const LOCAL_HEADER_BYTES = 30;
const [STORED, DEFLATED] = [0, 8];

export function isZip(opening: Buffer): boolean {
  return /^PK(?:\x03\x04|\x07\x08|00PK)/.test(opening.toString('latin1', 0, 6));
}

/** Records are found by their signature, so a damaged or lying end record hides none. */
export function* zipEntries(zip: Buffer): Generator<ZipEntry> {
  for (
    let at = zip.indexOf(DIRECTORY_RECORD);
    at !== -1 && at + RECORD_BYTES <= zip.length;
    at = zip.indexOf(DIRECTORY_RECORD, at + 4)
  ) {
    const record = zip.subarray(at);
    yield {
      name: record.toString('utf8', RECORD_BYTES, RECORD_BYTES + Math.min(record.readUInt16LE(28), 1024)),
      read: (storedBytes, maxLength) => readEntry(zip, record, storedBytes, maxLength),
    };
  }
}

function readEntry(zip: Buffer, record: Buffer, storedBytes: number, maxLength: number): Buffer | undefined {
  const local = zip.subarray(record.readUInt32LE(42));
  const isEncrypted = (record.readUInt16LE(8) & 1) !== 0;
  if (isEncrypted || local.length < LOCAL_HEADER_BYTES) return undefined;
  const start = LOCAL_HEADER_BYTES + local.readUInt16LE(26) + local.readUInt16LE(28);
  const stored = local.subarray(start, start + Math.min(record.readUInt32LE(20), storedBytes));

  const method = record.readUInt16LE(10);
  if (method === STORED) return stored.length <= maxLength ? stored : undefined;
  try {
    return method === DEFLATED
      ? inflateRawSync(stored, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: maxLength })
      : undefined;
  } catch {
    return undefined;
  }
}
