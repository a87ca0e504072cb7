/**
 * Finds the messages that meet a search key. What the view and the index know decides nearly all of them; only the
 * rest are read.
 */
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { emailIds, type Entry, threadIds } from '@postern/mailstore';
import type { Part } from '@postern/mime';
import { containsFragment } from '@postern/search';
import type { Message } from '../mailboxes/selection.ts';
import type { Session } from '../session.ts';
import type { SearchKey } from '../syntax/search.ts';
import { isInRanges } from '../syntax/sequence-set.ts';
import { parseEach } from './parse-each.ts';
import { loadSummaries } from './summaries.ts';

/** Undefined if the message would have to be read, and has not been. */
type Test = (entry: Entry, number: number, content?: Part) => boolean | undefined;

const MESSAGES_PER_TURN = 25_000;

/** In order of sequence number. */
export async function findMessages(session: Session, key: SearchKey): Promise<Message[]> {
  const { selected: selection } = session;
  await selection.refresh();
  const test = await compile(session, key);

  const found: Message[] = [];
  const undecided: Message[] = [];
  for (let number = 1, entry = selection.at(1); entry; entry = selection.at(++number)) {
    if (number % MESSAGES_PER_TURN === 0) await yieldToOthers();
    const verdict = !entry.isExpunged && test(entry, number);
    if (verdict !== false) (verdict ? found : undecided).push({ number, entry });
  }
  if (undecided.length === 0) return found;

  await parseEach(session, undecided, (message, content) => {
    if (test(message.entry, message.number, content)) found.push(message);
  });
  return found.sort((a, b) => a.number - b.number);
}

async function compile(session: Session, key: SearchKey): Promise<Test> {
  const { selected: selection } = session;
  switch (key.kind) {
    case 'and':
    case 'or': {
      const tests: Test[] = [];
      for (const operand of key.keys) tests.push(await compile(session, operand));
      return combine(tests, key.kind === 'or');
    }
    case 'not': {
      const test = await compile(session, key.key);
      return (entry, number, content) => {
        const verdict = test(entry, number, content);
        return verdict === undefined ? undefined : !verdict;
      };
    }
    case 'sequence':
    case 'uid': {
      const numbers = selection.numbersOf(key.set, key.kind === 'uid');
      return (_, number) => isInRanges(numbers, number);
    }
    case 'keyword':
      return ({ keywords }) => keywords.includes(key.keyword);
    case 'deleted':
      return ({ isDeleted }) => isDeleted;
    case 'recent':
      return (entry) => selection.isRecent(entry);
    case 'receivedAt':
    case 'size':
    case 'modseq': {
      const { kind, from, to } = key;
      return (entry) => entry[kind] >= from && entry[kind] < to;
    }
    case 'sentOn': {
      const summaryOf = await loadSummaries(selection.view, selection.entries);
      return (entry) => summaryOf(entry).sentOn >= key.from && summaryOf(entry).sentOn < key.to;
    }
    case 'emailId': {
      const wanted = emailIds.parse(selection.account.id, key.id);
      return (entry) => entry.key === wanted?.key && entry.threadId === wanted.threadId;
    }
    case 'threadId': {
      const wanted = threadIds.parse(selection.account.id, key.id);
      return ({ threadId }) => threadId === wanted;
    }
    case 'fragment': {
      const { keys, unsure } = await session.gateway.search.findFragment(selection.account, key.fragment);
      const [found, candidates] = [new Set(keys), new Set(unsure)];
      return (entry, _, content) =>
        found.has(entry.key) || (candidates.has(entry.key) && content && containsFragment(content, key.fragment));
    }
  }
}

/** `decisive` is the verdict of one operand that settles the whole. */
function combine(tests: Test[], decisive: boolean): Test {
  const [first, second] = tests;
  if (first && !second) return first;
  return (entry, number, content) => {
    let verdict: boolean | undefined = !decisive;
    for (const test of tests) {
      const each = test(entry, number, content);
      if (each === decisive) return decisive;
      if (each === undefined) verdict = undefined;
    }
    return verdict;
  };
}
