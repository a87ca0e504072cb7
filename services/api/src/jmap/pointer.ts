/** The reference tokens of a JSON Pointer (RFC 6901) whose leading slash has been taken off. */
export function splitPointer(pointer: string): string[] {
  return pointer.split('/').map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'));
}
