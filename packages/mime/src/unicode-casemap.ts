/** The key by which the collation i;unicode-casemap compares and orders text (RFC 5051). */
export function unicodeCasemap(text: string): string {
  return text.toUpperCase().normalize('NFKD');
}
