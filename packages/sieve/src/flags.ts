/** RFC 5232. A variable holds flags as IMAP names them, with spaces between. */
import { isKeyword, LIMITS } from '@postern/mailstore';
import type { Arguments } from './arguments.ts';
import { readMatcher } from './matcher.ts';
import type { Command, Run, Test, Text } from './run.ts';
import { setVariable, variableName } from './variables.ts';

const INTERNAL = '';
const SYSTEM_FLAG = /^\\(?=(seen|answered|flagged|draft)$)/i;

export function compileFlagChange(args: Arguments, change: 'set' | 'add' | 'remove'): Command {
  args.need('imap4flags');
  const name = args.remaining > 1 ? variableName(args, args.constant()) : INTERNAL;
  const given = args.strings();
  return (run) => {
    const flags = flagsIn(run, given);
    const held = change === 'set' ? [] : heldFlags(run, name);
    const named = new Set(flags.map((flag) => flag.toLowerCase()));
    const others = held.filter((flag) => !named.has(flag.toLowerCase()));
    setVariable(run, name, (change === 'remove' ? others : [...others, ...flags]).join(' '));
  };
}

export function compileHasFlag(args: Arguments): Test {
  args.need('imap4flags');
  const matcher = readMatcher(args);
  const names = args.remaining > 1 ? args.constants().map((name) => variableName(args, name)) : [INTERNAL];
  const keys = args.strings();
  return (run) =>
    matcher.matches(
      run,
      names.flatMap((name) => heldFlags(run, name)),
      flagsIn(run, keys),
    );
}

/** The keywords for a stored copy. Flags that cannot be stored are left out (RFC 5232 §2). */
export function keywordsOf(run: Run, given?: Text[]): string[] {
  const flags = given ? flagsIn(run, given) : heldFlags(run, INTERNAL);
  const keywords = flags.map((flag) => flag.replace(SYSTEM_FLAG, '$').toLowerCase());
  return keywords.filter(isKeyword).slice(0, LIMITS.keywordsPerEmail);
}

function heldFlags(run: Run, name: string): string[] {
  return flagsIn(run, [() => run.variables.get(name) ?? '']);
}

function flagsIn(run: Run, texts: Text[]): string[] {
  const flags = texts.flatMap((text) => text(run).split(' ')).filter(Boolean);
  run.spend(100 * flags.length);
  return [...new Map(flags.map((flag) => [flag.toLowerCase(), flag])).values()];
}
