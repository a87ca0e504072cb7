import { parseMessage } from '@postern/mime';
import { mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import { bodyTexts, featuresOf, Model } from '../src/index.ts';

function featuresIn(raw) {
  const message = parseMessage(Buffer.from(raw));
  return featuresOf(message, bodyTexts(message));
}

const example = (isSpam, n) => ({
  isSpam,
  features: featuresIn(
    mail({ messageId: null, body: `${isSpam ? 'cheap pills today' : 'notes from today'} ${'x'.repeat(n)}` }),
  ),
});

test('the model has no say until it has enough of both kinds', () => {
  const model = new Model();
  model.train(Array.from({ length: 399 }, (_, n) => example(n % 2 === 0, n)));
  expect(model.isReady).toBe(false);
  model.apply(model.lessonFrom(example(false, 0)), 1);
  expect(model.isReady).toBe(true);
});

test('lessons one at a time teach, and can be taken back in any order', () => {
  const model = new Model();
  const lessons = Array.from({ length: 500 }, (_, n) => {
    const lesson = model.lessonFrom(example(n % 2 === 0, n));
    model.apply(lesson, 1);
    return lesson;
  });
  expect(model.margin(example(true, 999).features)).toBeGreaterThan(0.5);
  expect(model.margin(example(false, 999).features)).toBeLessThan(-0.35);

  for (const lesson of lessons) model.apply(lesson, -1);
  expect(model.bytes.equals(new Model().bytes)).toBe(true);
});

test('where, when and for whom a message was collected is no feature', () => {
  const collected = (host, year, marks) =>
    `${marks}Received: from mx.far.test by ${host} with ESMTP for <u@${host}>; Tue, 05 Mar ${year} 09:00:00 +0000\r\n` +
    mail({ to: `u@${host}`, messageId: null }).replace('2024', year);
  const marks = 'Delivered-To: u@one.test\r\nX-Spam-Status: Yes\r\nStatus: RO\r\nX-Keywords: Junk\r\n';
  expect(featuresIn(collected('one.test', '2002', marks))).toEqual(featuresIn(collected('two.example', '2026', '')));
});
