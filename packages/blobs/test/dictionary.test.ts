import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { DICTIONARY } from '../src/dictionary.ts';

test('the dictionary is the one that stored blobs were compressed with', () => {
  expect(hash('sha256', DICTIONARY)).toBe('ebe2f64feaa0182b60ff3c9b7ab219e2994d7a4717865a3a638e07a97f30fbdf');
});
