/** One flag in each format's spelling. */

export const DELETED = '\\deleted';

/** https://cr.yp.to/proto/maildir.html, in the ASCII order that file names need. */
export const MAILDIR_LETTERS = {
  D: '$draft',
  F: '$flagged',
  P: '$forwarded',
  R: '$answered',
  S: '$seen',
  T: DELETED,
};
export const X_STATUS_LETTERS = { A: '$answered', F: '$flagged', T: '$draft', D: DELETED };

export function flagsOfLetters(spelling: Record<string, string>, letters: string): string[] {
  return Object.entries(spelling).flatMap(([letter, flag]) => (letters.includes(letter) ? flag : []));
}

export function lettersOfFlags(spelling: Record<string, string>, flags: string[]): string {
  return Object.keys(spelling)
    .filter((letter) => flags.includes(spelling[letter] ?? ''))
    .join('');
}
