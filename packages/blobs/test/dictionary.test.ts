import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { DICTIONARY } from '../src/dictionary.ts';

test('the dictionary is the one that stored blobs were compressed with', () => {
  expect(hash('sha256', DICTIONARY)).toBe('f834a5388de8bf9a0e26c669e8805ed0c8f6986298f421d7c3ec90c549c84e11');
});
