import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePath } from '../src/parse-path.ts';
import { startListener } from './conversation.ts';

const PIECES = ['<', '>', '"', '\\', '@', ':', ' ', '\r', '\0', 'ann', 'é', 'ann@far.test', '@far.test', ' SIZE=1'];

test('any command gives no path, or an address that is safe in a header field and reads back the same', async () => {
  let accepted = 0;
  const property = fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }), (pieces) => {
    const path = parsePath('mail from', `MAIL FROM:${pieces.join('')}`);
    if (!path) return;
    accepted++;
    expect(path.address).not.toMatch(/\p{Cc}/u);
    expect(parsePath('mail from', `MAIL FROM:<${path.address}>`)).toEqual({ address: path.address, parameters: '' });
  });
  await fc.assert(property, { seed: 5321, numRuns: 5000 });
  expect(accepted).toBeGreaterThan(50);
});

test('any command gets one reply, in any state', async () => {
  const { greeted } = await startListener({ limits: { errors: Infinity } });
  const client = await greeted();
  const opening = fc.constantFrom(
    'EHLO ',
    'RSET ',
    'VRFY ',
    'MAIL FROM:',
    'MAIL FROM:<>',
    'RCPT TO:',
    'RCPT TO:<a@b.test>',
  );
  const parameters = [' BODY=', ' ORCPT=', ' SMTPUTF8', ' __proto__=', ' constructor', '+', '+0A', '+FF', '='];
  const rest = fc.array(fc.constantFrom(...PIECES, ...parameters), { maxLength: 4 });
  const property = fc.asyncProperty(opening, rest, async (verb, pieces) => {
    expect(await client.say(verb + pieces.join(''))).toMatch(/^(250|252|50[0-4]|555)[ -]/);
  });
  await fc.assert(property, { seed: 2920, numRuns: 1000 });
});
