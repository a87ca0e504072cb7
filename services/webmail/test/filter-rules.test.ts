import { expect, test } from 'vitest';
import { rulesOf, scriptOf } from '../src/settings/filter-rules.ts';

test('rules are read back after an editor has changed the line ends, and a broken script is left alone', () => {
  const rules = [{ conditions: [{ field: 'from', isNegated: false, text: 'shop' }], move: 'archive' }];
  const script = scriptOf(rules, []);
  expect([rulesOf(script), rulesOf(script.replaceAll('\r', ''))]).toEqual([rules, rules]);
  expect(rulesOf(script.replace('[', ''))).toBeNull();
});
