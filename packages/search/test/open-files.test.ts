import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { OpenFiles } from '../src/files/open-files.ts';

const position = { epoch: 'a', historyId: 1, isComplete: true, lastKey: 1 };

function openFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'postern-index-'));
  const files = new OpenFiles(folder);
  onTestFinished(() => {
    files.closeAll();
    rmSync(folder, { recursive: true });
  });
  function add(accountId, raw) {
    const messages = Buffer.from(raw);
    const emails = [{ key: 1, threadId: 2, receivedAt: 3, end: messages.length }];
    files.apply(accountId, { afterKey: 0, position, departures: [], isCensus: false, emails, messages });
  }
  return { folder, files, add };
}

test('few files are open however many accounts there are, and closed ones still answer', () => {
  const { folder, files, add } = openFolder();
  for (let id = 1; id <= 200; id++) add(id, 'Subject: hello\r\n\r\n');

  expect(readdirSync(folder).filter((name) => name.endsWith('-wal'))).toHaveLength(64);
  expect(files.find(1, position, { kind: 'phrase', field: 'text', tokens: ['hello'], isPrefix: false }).keys).toEqual(
    Float64Array.of(1),
  );
});

test('only the server can read an index', () => {
  const { folder, add } = openFolder();
  add(1, 'Subject: hello\r\n\r\n');

  const modes = readdirSync(folder).map((name) => [name, statSync(join(folder, name)).mode & 0o777]);
  expect(Object.fromEntries(modes)).toEqual({ '1.sqlite': 0o600, '1.sqlite-wal': 0o600 });
});

test('a merged index answers as before when it is opened again, and has forgotten the words of destroyed mail', () => {
  const { folder, files } = openFolder();
  const keys = Array.from({ length: 1000 }, (_, index) => 2 ** 40 + 2 * index);
  const raws = keys.map((_, index) => `Subject: hello\r\n\r\n${index === 49 ? 'zzsecretive' : ''}`);
  let end = 0;
  const emails = keys.map((key, index) => ({
    key,
    threadId: key + 1,
    receivedAt: -index,
    end: (end += raws[index].length),
  }));
  const step = { position: { ...position, lastKey: keys.at(-1) }, isCensus: false };
  files.apply(1, { ...step, afterKey: 0, departures: [], emails, messages: Buffer.from(raws.join('')) });
  const holdsSecret = () => {
    files.closeAll();
    return readFileSync(join(folder, '1.sqlite')).includes('secretive');
  };
  expect(holdsSecret()).toBe(true);

  const departures = [
    [keys[49], null],
    [keys[99], 7],
  ];
  files.apply(1, { ...step, afterKey: keys.at(-1), departures, emails: [], messages: Buffer.alloc(0) });
  while (files.merge(1));
  expect(holdsSecret()).toBe(false);

  const kept = emails.toSpliced(49, 1);
  expect(files.find(1, position, { kind: 'phrase', field: 'text', tokens: ['hello'], isPrefix: false })).toEqual({
    keys: Float64Array.from(kept, ({ key }) => key),
    threadIds: Float64Array.from(kept, ({ key, threadId }) => (key === keys[99] ? 7 : threadId)),
    arrivals: Float64Array.from(kept, ({ receivedAt }) => receivedAt + 0),
  });
  expect(files.status(1).needsMerging).toBe(false);
});

test.each([
  ['combining marks', '\u0316\u0301\u05b0\u0e48'],
  ['punctuation', '。'],
  ['emoji', '😀'],
  ['one word', 'a'],
])('two megabytes of %s are indexed like any text', (_, unit) => {
  const { files, add } = openFolder();
  add(1, `Content-Type: text/plain; charset=utf-8\r\n\r\n会${unit.repeat(2e6 / Buffer.byteLength(unit))} end`);

  const operands = Array.from({ length: 500 }, () => ({
    kind: 'phrase',
    field: 'body',
    tokens: ['end'],
    isPrefix: true,
  }));
  expect(files.find(1, position, { kind: 'and', operands }).keys).toEqual(Float64Array.of(1));
});

test('a message whose text passes the cap is a candidate for every fragment of a body', () => {
  const { files, add } = openFolder();
  add(1, `Subject: long\r\n\r\n${'word '.repeat(1_000_000)}last`);

  expect(files.findFragment(1, position, { field: 'body', text: 'last' })).toEqual({ keys: [], unsure: [1] });
  expect(files.findFragment(1, position, { field: 'body', text: 'ord' })).toEqual({ keys: [1], unsure: [] });
  expect(files.findFragment(1, position, { field: 'subject', text: 'last' })).toEqual({ keys: [], unsure: [] });
});
