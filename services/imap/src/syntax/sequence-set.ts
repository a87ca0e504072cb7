/** Sets of sequence numbers or UIDs (RFC 9051 §9, sequence-set). */
import { Bad } from '../errors.ts';
import { type Arguments, MAX_UID } from './arguments.ts';

/** Both ends are included. */
export type Range = [from: number, to: number];
/** As written, with Infinity for `*`; or `$`, the result that a search has saved (RFC 5182). */
export type SequenceSet = Range[] | 'saved';

export function parseSequenceSet(args: Arguments): SequenceSet {
  const text = args.setText();
  if (text === '$') return 'saved';
  return text.split(',').map((range) => {
    const [from = '', to = from, extra] = range.split(':');
    if (extra !== undefined) throw new Bad('A range has two ends.');
    return [endOf(from), endOf(to)];
  });
}

/** Ascending and apart from each other, with `*` standing for `last`. */
export function orderRanges(ranges: Range[], last: number): Range[] {
  const known = (end: number) => (end === Infinity ? last : end);
  const ascending = ranges
    .map(([a, b]): Range => [Math.min(known(a), known(b)), Math.max(known(a), known(b))])
    .sort(([a], [b]) => a - b);
  const ordered: Range[] = [];
  for (const range of ascending) {
    const previous = ordered.at(-1);
    if (previous && range[0] <= previous[1] + 1) previous[1] = Math.max(previous[1], range[1]);
    else ordered.push(range);
  }
  return ordered;
}

/** `ranges` are as `orderRanges` gives them. */
export function isInRanges(ranges: Range[], number: number): boolean {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const [from = 0, to = 0] = ranges[middle] ?? [];
    if (number < from) high = middle;
    else if (number > to) low = middle + 1;
    else return true;
  }
  return false;
}

/** Keeps the order of the numbers. */
export function formatSet(numbers: number[]): string {
  const ranges: Range[] = [];
  for (const number of numbers) {
    const previous = ranges.at(-1);
    if (previous?.[1] === number - 1) previous[1] = number;
    else ranges.push([number, number]);
  }
  return formatRanges(ranges);
}

export function formatRanges(ranges: Range[]): string {
  return ranges.map(([from, to]) => (from === to ? from : `${from}:${to}`)).join(',');
}

function endOf(text: string): number {
  if (text === '*') return Infinity;
  const number = Number(text);
  if (!(number >= 1 && number <= MAX_UID)) throw new Bad('The sequence set is not valid.');
  return number;
}
