/** What can stand within a string: encoded characters (RFC 5228 §2.4.2.4) and variables (RFC 5229). */
import type { Arguments } from './arguments.ts';
import { SIEVE_LIMITS, SieveError } from './limits.ts';
import type { Command, Run, Text } from './run.ts';

const ENCODED = /\$\{(hex|unicode):([\s\da-f]+)\}/gi;
const REFERENCE = /\$\{([a-z_]\w*|\d+)\}/i;

/** In order of precedence (RFC 5229 §4.1). Only one of each group may be given. */
const MODIFIERS: Record<string, (value: string) => string>[] = [
  { lower: (value) => value.toLowerCase(), upper: (value) => value.toUpperCase() },
  {
    lowerfirst: (value) => value.replace(/^./u, (first) => first.toLowerCase()),
    upperfirst: (value) => value.replace(/^./u, (first) => first.toUpperCase()),
  },
  { quotewildcard: (value) => value.replace(/[*?\\]/g, '\\$&') },
  { length: (value) => String(Array.from(value).length) },
];

export function compileText(source: string, required: ReadonlySet<string>, line: number): Text {
  const text = required.has('encoded-character') ? decodeCharacters(source, line) : source;
  const pieces = required.has('variables') ? text.split(REFERENCE) : [text];
  if (pieces.length === 1) return () => text;
  return (run) => pieces.map((piece, index) => (index % 2 === 0 ? piece : valueOf(run, piece))).join('');
}

export function compileSet(args: Arguments): Command {
  args.need('variables');
  const modifiers = MODIFIERS.flatMap((group) => group[args.choice(...Object.keys(group)) ?? ''] ?? []);
  const name = variableName(args, args.constant());
  const value = args.string();
  return (run) =>
    setVariable(
      run,
      name,
      modifiers.reduce((text, modify) => modify(text), value(run)),
    );
}

export function variableName(args: Arguments, name: string): string {
  args.need('variables');
  if (!/^[a-z_]\w*$/i.test(name)) throw args.fault(`${JSON.stringify(name)} cannot be the name of a variable.`);
  return name.toLowerCase();
}

/** A value that is too long is cut, which is no error (RFC 5229 §6). */
export function setVariable(run: Run, name: string, value: string): void {
  run.variables.set(name, value.slice(0, SIEVE_LIMITS.variableLength));
}

function valueOf(run: Run, name: string): string {
  const held = /^\d/.test(name) ? run.captures[Number(name)] : run.variables.get(name.toLowerCase());
  const value = held?.slice(0, SIEVE_LIMITS.variableLength) ?? '';
  // Dearer than comparing, since the result takes memory.
  run.spend(20 * value.length);
  return value;
}

function decodeCharacters(source: string, line: number): string {
  return source.replace(ENCODED, (whole, form: string, digits: string) => {
    const words = digits.match(/\S+/g) ?? [];
    const numbers = words.map((word) => Number.parseInt(word, 16));
    if (words.length === 0) return whole;
    if (form.toLowerCase() === 'hex')
      return words.some((word) => word.length > 2) ? whole : Buffer.from(numbers).toString();
    if (numbers.some((code) => code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))) {
      throw new SieveError(`${whole} is not a Unicode character.`, line);
    }
    return numbers.map((code) => String.fromCodePoint(code)).join('');
  });
}
