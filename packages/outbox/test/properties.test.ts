import { parseHeaders } from '@postern/mime';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { wireAddress } from '../src/addresses.ts';
import { complete, withoutPrivateFields } from '../src/fix-up.ts';
import { SendRefusal } from '../src/model.ts';
import { parseQueueQuery } from '../src/queue-filter.ts';
import { originalSender, rewriteSender } from '../src/srs.ts';

const textOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 10 });

function attempt(work) {
  try {
    return work();
  } catch (error) {
    return error;
  }
}

test('any sender comes back from its SRS address, which can go on the wire and cannot be altered', async () => {
  const masterKey = { derive: () => Buffer.from('a key for this test') };
  const local = textOf('a', 'B', 'é', '=', '%', '%20%', '"', ' ', '@', '\\', '+', 'SRS0=');
  const property = fc.property(local, (name) => {
    const address = rewriteSender(masterKey, `${name}@far.test`, 'example.test');
    expect(wireAddress(address)).toBe(address);
    expect(originalSender(masterKey, address)).toBe(`${name}@far.test`);
    expect(originalSender(masterKey, address.replace('far.test', 'war.test'))).toBeUndefined();
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('any submitted text is refused, or leaves with a whole header, CRLF line ends and no Bcc', async () => {
  const text = textOf('Bcc: cy@far.test', 'bcc :x', 'To: x', 'Date: x', '\n', '\n', '\r', '\r\n', ' ', 'x', '\ufeff');
  const property = fc.property(text, (given) => {
    const content = attempt(() => complete(Buffer.from(given), { from: 'a@a.test', domain: 'a.test', date: 0 }));
    if (content instanceof SendRefusal) return;
    const wire = String(withoutPrivateFields(content, parseHeaders(content)));
    const header = wire.slice(0, wire.indexOf('\r\n\r\n'));
    expect(wire).not.toMatch(/\r(?!\n)|(?<!\r)\n/);
    expect(header).not.toMatch(/^bcc\s*:/im);
    for (const field of [/^From:/m, /^Date:/m, /^Message-ID:/m]) expect(header).toMatch(field);
  });
  await fc.assert(property, { seed: 2, numRuns: 1000 });
});

test('any filter is refused, or narrows the selection', async () => {
  const name = fc.constantFrom('direction', 'destination', 'sender', 'state', 'olderThan', 'newerThan');
  const text = textOf('held', 'inbound', 'far.test', '@', '<', '>', ',', ' ', '4', 'h', '.', '-', '\0');
  const property = fc.property(name, text, (key, value) => {
    const result = attempt(() => parseQueueQuery({ [key]: value }));
    if (result.code === 'badFilter') return;
    const conditions = Object.values(result).filter((condition) => condition !== undefined);
    expect(conditions).toHaveLength(1);
    expect(conditions[0]).not.toBeNaN();
    expect(String(conditions[0])).not.toContain('\0');
  });
  await fc.assert(property, { seed: 3, numRuns: 1000 });
});
