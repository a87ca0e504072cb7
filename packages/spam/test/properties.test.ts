import { deflateRawSync } from 'node:zlib';
import { parseMessage, summarize } from '@postern/mime';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { zipEntries } from '../src/executables/zip-entries.ts';
import { examine, Locals, Model, readVerdict, verdictField, verdictOf } from '../src/index.ts';

test('any message gets a verdict that is read back from its field', async () => {
  const model = new Model();
  model.train([true, false].map((isSpam) => ({ isSpam, features: Int32Array.of(Number(isSpam)) })));
  const knowledge = { locals: new Locals(['northwind.org'], []), model, reputation: new Map() };
  const pieces = `<a |href=|"|>|</a>|http://|www.|paypa1.com|paypal.com|xn--|@|[|%|.|(|)|;|é|\0|=?utf-8?q?|?=| `;
  const text = fc.string({ unit: fc.constantFrom(...pieces.split('|')), maxLength: 25, size: 'max' });
  const property = fc.property(text, text, text, (field, target, label) => {
    const header = ['From', 'Subject', 'Received', 'Date', 'List-Unsubscribe'].map((name) => `${name}: ${field}\r\n`);
    const raw = `${header.join('')}Content-Type: text/html\r\n\r\n<a href=http://${target}>${label}</a>`;
    const message = parseMessage(Buffer.from(raw));
    const { sender, reasons } = examine(knowledge, message, summarize(message));
    const verdict = verdictOf(sender, reasons);
    expect(Number.isFinite(verdict.score)).toBe(true);
    expect(readVerdict({ prefix: verdictField(verdict) })).toEqual(verdict);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('no damage to a zip makes reading it throw, or give more than was asked for', async () => {
  const stored = deflateRawSync(Buffer.alloc(1000));
  const record = Buffer.alloc(46);
  record.write('PK\x01\x02');
  record.writeUInt16LE(8, 10);
  record.writeUInt32LE(stored.length, 20);
  const sound = Buffer.concat([Buffer.alloc(30), stored, record]);
  expect([...zipEntries(sound)][0].read(Infinity, 1000)).toHaveLength(1000);

  const damage = fc.array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), { maxLength: 4 });
  const property = fc.property(damage, fc.nat(3), fc.integer({ min: 1, max: 2000 }), (changes, cut, most) => {
    const zip = Buffer.from(sound.subarray(cut));
    for (const [at, byte] of changes) zip[at] = byte;
    for (const entry of zipEntries(zip)) expect(entry.read(Infinity, most)?.length ?? 0).toBeLessThanOrEqual(most);
  });
  await fc.assert(property, { seed: 2, numRuns: 1000 });
});
