import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { requestedRange } from '../src/http/byte-range.ts';

function outcomeOf(range, size) {
  try {
    return requestedRange({ method: 'GET', headers: { range } }, size, '"tag"');
  } catch (error) {
    return error.status;
  }
}

test('any Range header gives the whole, some bytes that exist, or a 416', async () => {
  const spec = fc.string({ unit: fc.constantFrom(...'0159--, '.split(''), '9'.repeat(400)), maxLength: 5 });
  const isSound = (text, size) => {
    const outcome = outcomeOf(`bytes=${text}`, size);
    if (outcome === null || outcome === 416) return;
    expect(outcome).toSatisfy(({ start, end }) => 0 <= start && start < end && end <= size);
  };
  await fc.assert(fc.property(spec, fc.nat(20), isSound), { seed: 1, numRuns: 2000 });
});
