/** From a script's text to a function. Running it changes nothing: it only says what is to be done. */
import { describeError } from '@postern/platform';
import { Arguments } from './arguments.ts';
import { COMMANDS } from './commands.ts';
import { keywordsOf } from './flags.ts';
import { SIEVE_LIMITS, SieveError } from './limits.ts';
import { COMPARATOR_EXTENSIONS } from './matcher.ts';
import { type Node, parseScript } from './parse-script.ts';
import { type Action, type Command, Run, type SieveInput, type Test } from './run.ts';
import { TESTS } from './tests.ts';

export const SIEVE_EXTENSIONS = [
  'body',
  ...COMPARATOR_EXTENSIONS,
  'copy',
  'encoded-character',
  'envelope',
  'fileinto',
  'imap4flags',
  'mailbox',
  'mailboxid',
  'reject',
  'relational',
  'subaddress',
  'vacation',
  'variables',
];

export interface Outcome {
  /** The implicit keep is among them. */
  actions: Action[];
  /** Why the script failed, in which case the one action is to keep (RFC 5228 §2.10.6). */
  error?: string;
}

/** Never throws. */
export type Script = (input: SieveInput) => Outcome;

type Required = ReadonlySet<string>;
type Branch = [condition: Test, block: Command];

export const KEEP: Outcome = { actions: [{ type: 'keep', keywords: [] }] };

/** Throws a `SieveError` that names the line of the first fault. */
export function compileScript(source: string): Script {
  if (Buffer.byteLength(source) > SIEVE_LIMITS.scriptBytes) {
    throw new SieveError(`A script can have ${SIEVE_LIMITS.scriptBytes} bytes.`);
  }
  if (source.includes('\0') || !source.isWellFormed()) throw new SieveError('A script is UTF-8 text without NUL.');
  const nodes = parseScript(source);
  const firstCommand = nodes.findIndex(({ name }) => name !== 'require');
  const required = new Set(nodes.splice(0, firstCommand === -1 ? nodes.length : firstCommand).flatMap(readRequire));
  const body = compileBlock(nodes, required);

  return (input) => {
    try {
      const run = new Run(input);
      body(run);
      if (run.keepsImplicitly) run.act({ type: 'keep', keywords: keywordsOf(run) });
      return { actions: run.actions };
    } catch (error) {
      return { ...KEEP, error: describeError(error) };
    }
  };
}

function readRequire(node: Node): string[] {
  return compileLeaf(node, new Set(), (args) => {
    const names = args.constants();
    const unknown = names.find((name) => !SIEVE_EXTENSIONS.includes(name));
    if (unknown !== undefined) throw args.fault(`This server lacks the extension ${JSON.stringify(unknown)}.`);
    return names;
  });
}

function compileBlock(nodes: Node[], required: Required): Command {
  const commands: Command[] = [];
  let openChain: Branch[] | undefined;
  for (const node of nodes) {
    if (node.name === 'if') {
      const chain = (openChain = [compileBranch(node, required)]);
      commands.push((run) => chain.find(([condition]) => condition(run))?.[1](run));
    } else if (node.name === 'elsif' || node.name === 'else') {
      if (!openChain) throw new SieveError(`"${node.name}" must follow "if" or "elsif".`, node.line);
      openChain.push(compileBranch(node, required));
      if (node.name === 'else') openChain = undefined;
    } else {
      if (node.name === 'require') throw new SieveError('"require" must come before all other commands.', node.line);
      commands.push(compileLeaf(node, required, COMMANDS.get(node.name)));
      openChain = undefined;
    }
  }
  return (run) => {
    for (const command of commands) if (!run.hasStopped) command(run);
  };
}

function compileBranch(node: Node, required: Required): Branch {
  const { name, line, block, args, tests } = node;
  if (!block) throw new SieveError(`"${name}" needs a block in braces.`, line);
  if (name === 'else' && args.length + tests.length > 0) throw new SieveError('"else" takes no test.', line);
  return [name === 'else' ? () => true : compileOnlyTest(node, required), compileBlock(block, required)];
}

function compileOnlyTest({ name, line, args, tests: [test], hasTestList }: Node, required: Required): Test {
  if (!test || hasTestList || args.length > 0) throw new SieveError(`"${name}" takes exactly one test.`, line);
  return compileTest(test, required);
}

function compileTest(node: Node, required: Required): Test {
  const { name, line } = node;
  if (name === 'not') {
    const test = compileOnlyTest(node, required);
    return (run) => !test(run);
  }
  if (name !== 'allof' && name !== 'anyof') return compileLeaf(node, required, TESTS.get(name));

  if (!node.hasTestList || node.args.length > 0) throw new SieveError(`"${name}" takes tests in parentheses.`, line);
  const tests = node.tests.map((test) => compileTest(test, required));
  return (run) => (name === 'allof' ? tests.every((test) => test(run)) : tests.some((test) => test(run)));
}

function compileLeaf<Result>(
  node: Node,
  required: Required,
  compile: ((args: Arguments) => Result) | undefined,
): Result {
  const args = new Arguments(node, required);
  if (!compile) throw args.fault(`"${node.name}" is not known here.`);
  if (node.block || node.tests.length > 0) throw args.fault(`"${node.name}" takes no test or block. Is a ";" missing?`);
  const result = compile(args);
  args.end();
  return result;
}
