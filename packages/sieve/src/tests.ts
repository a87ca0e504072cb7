/** Every test that holds no other: RFC 5228 §5, with subaddress (RFC 5233) and mailbox (RFC 5490, RFC 9042). */
import { asAddresses, asText } from '@postern/mime';
import type { Arguments } from './arguments.ts';
import { compileBodyTest } from './body-test.ts';
import { compileHasFlag } from './flags.ts';
import { type Matcher, readMatcher } from './matcher.ts';
import type { Run, Test } from './run.ts';

export const TESTS = new Map<string, (args: Arguments) => Test>(
  Object.entries({
    true: () => () => true,
    false: () => () => false,
    header: (args: Arguments) => compare(args, readMatcher(args), headerTexts),
    address: compileAddress,
    envelope: compileEnvelope,
    exists: (args: Arguments) => every(args, (run, name) => rawValues(run, name).length > 0),
    size: compileSize,
    body: compileBodyTest,
    string: compileString,
    hasflag: compileHasFlag,
    mailboxexists(args: Arguments) {
      args.need('mailbox');
      return every(args, (run, path) => run.input.findMailbox(path) !== undefined);
    },
    mailboxidexists(args: Arguments) {
      args.need('mailboxid');
      return every(args, (run, id) => run.input.findMailbox('', id) !== undefined);
    },
  }),
);

function compileAddress(args: Arguments): Test {
  const matcher = readMatcher(args);
  const partOf = readAddressPart(args);
  return compare(args, matcher, (run, name) => {
    const read = () => rawValues(run, name).flatMap((value) => asAddresses(value).map(({ email }) => email));
    return run.remember(`address ${name.toLowerCase()}`, read).flatMap(partOf);
  });
}

function compileEnvelope(args: Arguments): Test {
  args.need('envelope');
  const matcher = readMatcher(args);
  const partOf = readAddressPart(args);
  return compare(args, matcher, ({ input }, given) => {
    const name = given.toLowerCase();
    if (name !== 'from' && name !== 'to') throw args.fault('An envelope has only "from" and "to".');
    if (input.envelope[name] !== '') return partOf(input.envelope[name]);
    // The null sender is the empty string whatever the address part, and counts as none.
    return matcher.isCount ? [] : [''];
  });
}

function compileSize(args: Arguments): Test {
  const direction = args.choice('over', 'under');
  if (!direction) throw args.fault('"size" needs :over or :under.');
  const limit = args.number();
  return ({ input: { message } }) => (direction === 'over' ? message.end > limit : message.end < limit);
}

function compileString(args: Arguments): Test {
  args.need('variables');
  const matcher = readMatcher(args);
  return compare(args, matcher, (_, text) => (text === '' && matcher.isCount ? [] : [text]));
}

/** A test of two lists: what `valuesOf` finds for each of the first, against the keys of the second. */
function compare(args: Arguments, matcher: Matcher, valuesOf: (run: Run, name: string) => string[]): Test {
  const names = args.strings();
  const keys = args.strings();
  return (run) => {
    const values = names.flatMap((name) => valuesOf(run, name(run)));
    run.spend(20 * values.length);
    return matcher.matches(
      run,
      values,
      keys.map((key) => key(run)),
    );
  };
}

function every(args: Arguments, holds: (run: Run, text: string) => boolean): Test {
  const texts = args.strings();
  return (run) => texts.every((text) => holds(run, text(run)));
}

/** Gives nothing for an address that lacks the part. */
function readAddressPart(args: Arguments): (address: string) => string[] {
  const part = args.choice('all', 'localpart', 'domain', 'user', 'detail') ?? 'all';
  if (part === 'user' || part === 'detail') args.need('subaddress');
  return (address) => {
    if (part === 'all') return [address];
    const at = address.lastIndexOf('@');
    if (at === -1) return [];
    const local = address.slice(0, at);
    if (part === 'domain') return [address.slice(at + 1)];
    if (part === 'localpart') return [local];
    const [user = '', ...details] = local.split('+');
    if (part === 'user') return [user];
    return details.length > 0 ? [details.join('+')] : [];
  };
}

function headerTexts(run: Run, name: string): string[] {
  return run.remember(`header ${name.toLowerCase()}`, () => rawValues(run, name).map((value) => asText(value).trim()));
}

function rawValues(run: Run, name: string): string[] {
  const { headers } = run.input.message;
  const wanted = name.toLowerCase();
  run.spend(5 * headers.length);
  return headers.filter(({ key }) => key === wanted).map(({ value }) => value);
}
