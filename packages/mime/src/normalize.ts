/** Unicode normalization in linear time. */

const LONG_RUN_OF_MARKS = /[\p{M}\uff9e\uff9f]{30}(?=[\p{M}\uff9e\uff9f])/gu;
const GRAPHEME_JOINER = '\u034f';

/** Sorting a run of combining marks is quadratic, so runs longer than any language has are first broken (UAX 15). */
export function normalize(text: string, form: 'NFC' | 'NFKC' = 'NFC'): string {
  if (!/[^ -~]/.test(text)) return text;
  return text.replace(LONG_RUN_OF_MARKS, `$&${GRAPHEME_JOINER}`).normalize(form);
}
