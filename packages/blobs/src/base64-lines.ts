/** Base64 in lines of one length with CRLF between them, as MIME writers produce it. */

const CHECK_BYTES = 1 << 20;

/** Decodes `encoded` only if encoding the result again gives the very same bytes. */
export async function decodeExactly(encoded: Buffer): Promise<{ bytes: Buffer; lineLength: number } | null> {
  const lineLength = encoded.indexOf('\r\n');
  if (lineLength <= 0 || lineLength % 4 !== 0) return null;

  const bytes = Buffer.allocUnsafe(Math.ceil(encoded.length * 0.75));
  const step = Math.ceil(CHECK_BYTES / lineLength) * (lineLength + 2);
  const pieces: Buffer[] = [];
  let length = 0;
  for (let at = 0; at < encoded.length; at += step) {
    const written = bytes.write(encoded.toString('latin1', at, at + step), length, 'base64');
    pieces.push(bytes.subarray(length, (length += written)));
  }

  let checked = 0;
  for await (const chunk of encodeLines(pieces, lineLength)) {
    if (!chunk.equals(encoded.subarray(checked, (checked += chunk.length)))) return null;
  }
  return checked === encoded.length ? { bytes: bytes.subarray(0, length), lineLength } : null;
}

export async function* encodeLines(
  chunks: Iterable<Buffer> | AsyncIterable<Buffer>,
  lineLength: number,
): AsyncGenerator<Buffer> {
  const bytesPerLine = (lineLength / 4) * 3;
  let pending: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    pending = pending.length === 0 ? chunk : Buffer.concat([pending, chunk]);
    // At least one byte is held back, since the last line has no CRLF.
    const ready = Math.floor((pending.length - 1) / bytesPerLine) * bytesPerLine;
    if (ready <= 0) continue;
    yield withLineEnds(pending.subarray(0, ready), lineLength);
    pending = pending.subarray(ready);
  }
  yield Buffer.from(pending.toString('base64'), 'latin1');
}

function withLineEnds(bytes: Buffer, lineLength: number): Buffer {
  const text = bytes.toString('base64');
  const lines = text.length / lineLength;
  const output = Buffer.allocUnsafe(text.length + 2 * lines);
  output.write(text, 'latin1');
  for (let line = lines - 1; line >= 0; line--) {
    const start = line * (lineLength + 2);
    output.copyWithin(start, line * lineLength, (line + 1) * lineLength);
    output[start + lineLength] = 0x0d;
    output[start + lineLength + 1] = 0x0a;
  }
  return output;
}
