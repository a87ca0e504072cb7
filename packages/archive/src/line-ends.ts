/** Files on Unix end lines with LF; mail ends them with CRLF. */

const [CR, LF] = [0x0d, 0x0a];

/** A message whose first line ends in CRLF is already as it travelled, and any bare LF in it is its own. */
export function toWireForm(bytes: Buffer): Buffer {
  if (bytes[bytes.indexOf(LF) - 1] === CR) return bytes;
  const wire = Buffer.allocUnsafe(bytes.length + countLines(bytes));
  let length = 0;
  let previous = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    if (byte === LF && previous !== CR) wire[length++] = CR;
    wire[length++] = previous = byte;
  }
  return wire.subarray(0, length);
}

/** With LF line ends, or null if `toWireForm` would not give the same bytes back. */
export function toFileForm(raw: Buffer): Buffer | null {
  const text = raw.toString('latin1');
  return /(?<!\r)\n|\r\r\n/.test(text) ? null : Buffer.from(text.replaceAll('\r\n', '\n'), 'latin1');
}

function countLines(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) count++;
  return count;
}
