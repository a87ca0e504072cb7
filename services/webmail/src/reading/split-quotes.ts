/** The shape of a plain-text message: the writer's own words, and what they quote. */

export interface Passage {
  /** Without one level of ">". */
  text: string;
  isQuoted: boolean;
}

const ORIGINAL = /^-{2,9} ?Original Message ?-{2,9}$/i;
/** What opens a signature, or the footer of a mailing list. */
const FOOTER = /^(-- ?|_{20,}|-{20,})$/;

/** The trail is the quotation at the end, with any footer. One that the writer's own words follow is part of the answer. */
export function splitTrail(text: string): { own: string; trail: string } {
  const lines = text.split(/\r?\n/);
  const start = trailStart(lines);
  const own = lines.slice(0, start).join('\n');
  return own.trim() ? { own, trail: lines.slice(start).join('\n') } : { own: text, trail: '' };
}

function trailStart(lines: string[]): number {
  const original = lines.findIndex((line) => ORIGINAL.test(line));
  if (original >= 0) return original;
  const lastQuoted = lines.findLastIndex((line) => line.startsWith('>'));
  const next = lines.slice(lastQuoted + 1).find((line) => line.trim() !== '');
  if (lastQuoted < 0 || (next !== undefined && !FOOTER.test(next))) return lines.length;
  const lastOwn = lines.slice(0, lastQuoted).findLastIndex((line) => line.trim() !== '' && !line.startsWith('>'));
  if (!lines[lastOwn]?.trimEnd().endsWith(':')) return lastOwn + 1;
  // The words that introduce a quotation may have been wrapped.
  return /^On .*\d{4}/.test(lines[lastOwn - 1] ?? '') ? lastOwn - 1 : lastOwn;
}

export function splitQuotes(text: string): Passage[] {
  const runs: { lines: string[]; isQuoted: boolean }[] = [];
  for (const line of text.split(/\r?\n/)) {
    // ">From " at the start of a line is an mbox's escape.
    const isQuoted = line.startsWith('>') && !line.startsWith('>From ');
    if (runs.at(-1)?.isQuoted !== isQuoted) runs.push({ lines: [], isQuoted });
    runs.at(-1)?.lines.push(isQuoted ? line.replace(/^> ?/, '') : line);
  }
  return runs
    .map(({ lines, isQuoted }) => ({
      text: lines
        .join('\n')
        .replace(/^\s*\n/, '')
        .trimEnd(),
      isQuoted,
    }))
    .filter((passage) => passage.text !== '');
}
