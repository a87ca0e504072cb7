import { randomBytes } from 'node:crypto';
import { networkInterfaces } from 'node:os';
import { QueueDesk } from '@postern/outbox';
import { mail } from '@postern/testkit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Pace } from '../src/pace.ts';
import { HOUR, MINUTE, startSending } from './sending.ts';

let world;
let ann;
beforeAll(async () => {
  world = await startSending();
  ann = await world.addSender();
});
afterAll(() => world?.close());

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const gate = () => Promise.withResolvers<undefined>();

describe('finding the host', () => {
  test('a domain without MX gets mail at its address; a null MX and no domain bounce; a DNS failure defers', async () => {
    const { dns } = world.server;
    const { mx, address } = await world.far.domain();
    dns.set('plain.test', 'A', [address]);
    dns.set('null.test', 'MX', ['0 .']);
    dns.set('bare.test', 'TXT', ['nothing else']);
    dns.set('loop.test', 'MX', ['10 mail.example.test']);
    dns.fail('broken.test', 'servfail');

    const recipients = await ann.send(
      ['plain', 'null', 'gone', 'broken', 'bare', 'loop'].map((name) => `x@${name}.test`),
    );

    expect(recipients.map(({ state, status }) => `${state} ${status}`)).toEqual([
      'sent 2.0.0',
      'bounced 5.1.10',
      'bounced 5.1.2',
      'deferred 4.4.3',
      'bounced 5.4.4',
      'bounced 5.4.6',
    ]);
    expect(mx.messages.map(({ to }) => to)).toEqual([['x@plain.test']]);
  });

  test('hosts are tried by preference, and each of their addresses within one attempt', async () => {
    const [dead, second, third] = [world.far.deadDomain(), await world.far.domain(), await world.far.domain()];
    world.server.dns.set(dead.domain, 'MX', [`30 ${third.host}`, `10 ${dead.host}`, `20 ${second.host}`]);
    world.server.dns.set(second.host, 'A', [dead.address, second.address]);
    world.server.dns.set(second.host, 'AAAA', ['::1']);

    expect(await ann.send(`x@${dead.domain}`)).toMatchObject([{ state: 'sent', host: second.host, attempts: 1 }]);
    expect(third.mx.connections).toBe(0);
  });

  test.each([
    ['452 4.3.1 Out of room', '250 2.0.0 Ok', 'sent', 1],
    ['452 4.3.1 Out of room', '554 5.7.1 Relaying denied', 'deferred', 1],
    ['451 4.7.1 Slow down', '250 2.0.0 Ok', 'deferred', 0],
  ])('if the first host answers %s and the second %s, mail is %s', async (firstReply, secondReply, state, tries) => {
    const [first, second] = [await world.far.domain(), await world.far.domain()];
    world.server.dns.set(first.domain, 'MX', [`10 ${first.host}`, `20 ${second.host}`]);
    first.mx.script = (command) => (command.startsWith('MAIL') ? firstReply : undefined);
    second.mx.script = (command) => (command === '.' ? secondReply : undefined);

    const host = state === 'sent' ? second.host : first.host;
    expect(await ann.send(`x@${first.domain}`)).toMatchObject([{ state, host, attempts: 1 }]);
    expect(second.mx.connections).toBe(tries);
  });

  test('a second host that is down is not asked again for each message that the first puts off', async () => {
    const [first, second] = [await world.far.domain(), await world.far.domain()];
    world.server.dns.set(first.domain, 'MX', [`10 ${first.host}`, `20 ${second.host}`]);
    first.mx.script = (command) => (command.startsWith('RCPT') ? '450 4.2.0 Greylisted' : undefined);
    second.mx.script = () => '421 4.3.2 Closed';

    const ids = await times(30, (index) => ann.submit(`r${index}@${first.domain}`));

    for (const id of ids) expect(await world.tried(id)).toMatchObject([{ state: 'deferred', status: '4.2.0' }]);
    expect(second.mx.connections).toBeLessThan(15);
  });

  test('a host with only an IPv6 address is reached', async () => {
    const hasIpv6 = Object.values(networkInterfaces())
      .flat()
      .some((each) => each?.address === '::1');
    const { mx, address } = hasIpv6 ? { mx: await world.far.listen('::1'), address: '::1' } : await world.far.domain();
    world.server.dns.set('six.test', 'AAAA', [hasIpv6 ? address : `::ffff:${address}`]);

    await ann.send('x@six.test');

    expect(mx.messages).toHaveLength(1);
  });
});

describe('each recipient', () => {
  test('of three, one gets one copy, one is retried alone, and one is bounced in the words of the remote', async () => {
    const bea = await world.addSender();
    const { mx, domain, host } = await world.far.domain();
    mx.script = (command) =>
      ({
        [`RCPT TO:<two@${domain}>`]: '450 4.2.0 Greylisted',
        [`RCPT TO:<three@${domain}>`]: '550-5.1.1 Who?\r\n550 5.1.1 Never heard of them',
      })[command];

    const queueId = await bea.submit([`Tok3nAb@${domain.toUpperCase()}`, `two@${domain}`, `three@${domain}`]);
    const [, two] = await world.tried(queueId);
    mx.script = () => undefined;
    await world.advanceTo(two.dueAt);
    await world.tried(queueId);

    expect(mx.messages.map(({ to }) => to)).toEqual([[`Tok3nAb@${domain}`], [`two@${domain}`]]);
    const [bounce, ...others] = await bea.inbox();
    expect(others).toEqual([]);
    expect(bounce.text).toContain(
      `three@${domain}\n    The address does not exist. Check its spelling.\n    ${host} said:`,
    );
    expect(bounce.raw).toMatch(/^Return-Path: <>\r\nDKIM-Signature:/m);
    expect(bounce.raw).toContain(
      `Final-Recipient: rfc822; three@${domain}\r\nAction: failed\r\nStatus: 5.1.1\r\nRemote-MTA: dns; ${host}\r\n` +
        'Diagnostic-Code: smtp; 550-5.1.1 Who?\r\n 550 5.1.1 Never heard of them\r\n',
    );
    expect(bounce.raw).not.toContain(`rfc822; two@`);
  });

  test('a refusal of the message keeps the refusal of a recipient, and the connection goes on', async () => {
    const { mx, domain } = await world.far.domain({ extensions: [] });
    mx.script = (command) => ({ [`RCPT TO:<a@${domain}>`]: '450 Later', '.': '554 No thanks' })[command];
    expect(await ann.send([`a@${domain}`, `b@${domain}`])).toMatchObject([
      { state: 'deferred', reply: '450 Later' },
      { state: 'bounced', reply: '554 No thanks', status: '5.0.0' },
    ]);
    expect(await ann.send(`a@${domain}`)).toMatchObject([{ state: 'deferred', reply: '450 Later' }]);

    mx.script = () => undefined;
    expect(await ann.send(`c@${domain}`)).toMatchObject([{ state: 'sent' }]);
  });

  test('250 recipients go in transactions of at most 100', async () => {
    const { mx, domain } = await world.far.domain();
    await ann.send(Array.from({ length: 250 }, (_, index) => `r${index}@${domain}`));
    expect(mx.messages.map(({ to }) => to.length).toSorted((a, b) => a - b)).toEqual([50, 100, 100]);
  });

  test('552 for too many recipients only defers, and a refusal is not explained as a host out of reach', async () => {
    const bea = await world.addSender();
    const { mx, domain, host } = await world.far.domain();
    const replies = { many: '552 Too many recipients', typo: '550 5.4.1 Recipient address rejected' };
    mx.script = (command) => replies[/^RCPT TO:<(\w+)/.exec(command)?.[1]];

    const recipients = await bea.send(['ok', 'many', 'typo'].map((name) => `${name}@${domain}`));

    expect(recipients.map(({ state }) => state)).toEqual(['sent', 'deferred', 'bounced']);
    expect((await bea.inbox())[0].text).toContain(`typo@${domain}\n    ${host} said:`);
  });

  test('a large message arrives whole, and one past the size that the host names is bounced unsent', async () => {
    const { mx, domain } = await world.far.domain({ extensions: ['SIZE 3000000'] });
    const letter = (bytes) =>
      mail({ from: ann.address, body: randomBytes(bytes).toString('base64').replace(/.{76}/g, '$&\n.') });
    const content = letter(1_500_000);

    await ann.send(`x@${domain}`, { content });

    expect(mx.messages[0].raw.toString().endsWith(content)).toBe(true);
    expect(await ann.send(`x@${domain}`, { content: letter(2_500_000) })).toMatchObject([{ status: '5.3.4' }]);
  });

  test('SMTPUTF8 is asked of the next hop only when addresses or headers need it', async () => {
    const old = await world.far.domain();
    const modern = await world.far.domain({ extensions: ['SMTPUTF8', '8BITMIME'] });
    const options = { smtpUtf8: true };
    const content = mail({ from: ann.address, subject: 'Grüße' });

    expect(await ann.send(`x@${old.domain}`, { options })).toMatchObject([{ state: 'sent' }]);
    expect(await ann.send(`jörg@${old.domain}`, { options })).toMatchObject([{ state: 'bounced', status: '5.6.7' }]);
    await ann.send(`x@${modern.domain}`, { options });
    await ann.send(`x@${modern.domain}`, { options, content });

    expect(modern.mx.messages.map((message) => message.mail.split('>')[1])).toEqual(['', ' BODY=8BITMIME SMTPUTF8']);
  });
});

describe('reports', () => {
  test('DSN parameters are passed on, or honoured here if the next hop has no DSN', async () => {
    const bea = await world.addSender();
    const [able, unable] = [await world.far.domain({ extensions: ['DSN'] }), await world.far.domain()];
    const asked = { notify: ['SUCCESS'], orcpt: 'rfc822;a+b@old.test' };

    await bea.send(
      [
        { address: `x@${able.domain}`, ...asked },
        `y@${able.domain}`,
        { address: `x@${unable.domain}`, ...asked },
        { address: 'x@gone.test', notify: ['NEVER'] },
      ],
      { options: { ret: 'HDRS', envid: 'order 7' } },
    );

    expect(able.mx.messages).toMatchObject([
      {
        mail: `MAIL FROM:<${bea.address}> RET=HDRS ENVID=order+207`,
        rcpts: [`RCPT TO:<x@${able.domain}> NOTIFY=SUCCESS ORCPT=rfc822;a+2Bb@old.test`, `RCPT TO:<y@${able.domain}>`],
      },
    ]);
    const [report, ...others] = await bea.inbox();
    expect(others).toEqual([]);
    expect(report.raw).toContain('Original-Envelope-Id: order 7');
    expect(report.raw).toContain(
      `Original-Recipient: rfc822;a+b@old.test\r\nFinal-Recipient: rfc822; x@${unable.domain}\r\nAction: relayed`,
    );
    expect(report.raw).not.toContain('Hello there.');
  });

  test('mail from the empty sender fails without a report', async () => {
    const bea = await world.addSender();
    expect(await bea.send('x@gone.test', { sender: '' })).toMatchObject([{ state: 'bounced' }]);
    expect(await bea.inbox()).toEqual([]);
  });
});

describe('pace', () => {
  test('a host that hangs delays no other, and connections are reused', async () => {
    const [slow, quick] = [await world.far.domain(), await world.far.domain()];
    const released = gate();
    slow.mx.script = (command) => (command === '.' ? released.promise : undefined);

    const stuck = await times(30, () => ann.submit(`x@${slow.domain}`));
    await times(30, () => ann.send(`x@${quick.domain}`));
    expect([slow.mx.messages.length, quick.mx.messages.length]).toEqual([0, 30]);
    expect(quick.mx.connections).toBeLessThan(15);

    released.resolve(undefined);
    for (const queueId of stuck) await world.tried(queueId);
    expect(slow.mx.messages).toHaveLength(30);
  });

  test('two workers and two domains keep to one limit for their host, and send each message once', async () => {
    const { mx, domain, host } = await world.far.domain();
    world.server.dns.set('hosted.test', 'MX', [`10 ${host}`]);
    const released = gate();
    mx.script = (command) => (command === '.' ? released.promise : undefined);
    const second = await world.startWorker();

    const ids = await times(40, (index) => ann.submit(index % 2 ? `x@${domain}` : 'x@hosted.test'));
    await expect.poll(() => mx.commands.filter((command) => command === 'DATA').length).toBe(4);
    expect(mx.mostAtOnce).toBe(4);
    released.resolve(undefined);
    for (const queueId of ids) await world.tried(queueId);
    await second.close();

    expect(mx.messages).toHaveLength(40);
    expect(mx.mostAtOnce).toBeGreaterThan(4);
  });

  test('a host that allows two connections gets all its mail over those', async () => {
    const { mx, domain } = await world.far.domain();
    mx.script = (command) =>
      command === 'CONNECT' && mx.connections > 2 ? '421 4.7.0 Too many connections' : undefined;

    const ids = await times(12, () => ann.submit(`x@${domain}`));
    for (const queueId of ids) await world.tried(queueId);

    expect(mx.messages).toHaveLength(12);
  });

  test('after 4.7.28 a host is left alone for ten minutes, and then gets one connection', async () => {
    const { mx, domain } = await world.far.domain();
    mx.script = (command) => (command === '.' ? '421 4.7.28 Unusual rate of mail' : undefined);
    const before = Date.now();
    const [first] = await ann.send(`x@${domain}`);
    mx.script = () => undefined;
    const queueId = await ann.submit(`y@${domain}`);
    const [second] = await world.tried(queueId);

    expect(first.dueAt).toBeGreaterThanOrEqual(before + 10 * MINUTE);
    expect(second).toMatchObject({ state: 'deferred', attempts: 0, dueAt: first.dueAt, status: '4.7.28' });
    expect(mx.connections).toBe(1);

    const released = gate();
    mx.script = (command) => (command === '.' ? released.promise : undefined);
    await world.advanceTo(second.dueAt);
    await expect.poll(() => mx.commands.filter((command) => command === 'DATA').length).toBe(2);
    expect(mx.connections).toBe(2);
    released.resolve(undefined);
    await expect.poll(() => mx.messages.length).toBe(2);
  });

  test('a connection that fails after 4.7.28 does not cut the ten minutes short', () => {
    const pace = new Pace({ concurrency: 4, failures: 0, pausedUntil: 0 });
    const route = { lane: 'mx.test', hosts: [{ name: 'mx.test', priority: 10 }] };
    pace.heard([{ status: '4.7.28', reply: '421 4.7.28 Unusual rate of mail' }], pace.epoch);
    pace.down(route, { status: '4.4.1', reply: 'Cannot reach mx.test' });

    expect(pace.pause(route).waitUntil).toBeGreaterThan(Date.now() + 9 * MINUTE);
  });

  test('domains that find their hosts down in one round are all probed after a minute', () => {
    const pace = new Pace({ concurrency: 4, failures: 0, pausedUntil: 0 });
    const routes = ['a', 'b', 'c'].map((name) => ({ lane: 'mx.test', hosts: [{ name: 'mx.test' }, { name }] }));
    for (const route of routes) pace.down(route, { status: '4.4.1', reply: 'Cannot reach mx.test' });

    expect(routes.map((route) => pace.pause(route)?.status)).toEqual(['4.4.1', '4.4.1', '4.4.1']);
    expect(pace.state.pausedUntil).toBeLessThanOrEqual(Date.now() + MINUTE);
  });

  test('a host that is down gets one probe an interval, and all its mail when the operator says retry', async () => {
    const { mx, domain } = await world.far.domain();
    mx.script = () => '421 4.3.2 Closed for the night';
    const ids = await times(25, () => ann.submit(`x@${domain}`));
    const lastDue = async () => Math.max(...(await Promise.all(ids.map(world.tried))).flat().map(({ dueAt }) => dueAt));

    const firstRetry = await lastDue();
    expect(mx.connections).toBe(1);
    await world.advanceTo(firstRetry);
    const secondRetry = await lastDue();
    expect(mx.connections).toBe(2);

    mx.script = () => undefined;
    expect(secondRetry).toBeGreaterThan(Date.now() + MINUTE);
    await new QueueDesk(world.stores.outbox).act('retry', { destination: domain });
    await expect.poll(() => mx.messages.length).toBe(25);
  });

  test('a first MX that is down for one domain does not hold up another that has a second', async () => {
    const { mx: first, domain: stranded, host } = await world.far.domain();
    const backup = await world.far.domain();
    first.script = () => '421 4.3.2 Closed for the night';
    world.server.dns.set(backup.domain, 'MX', [`10 ${host}`, `20 ${backup.host}`]);

    expect(await ann.send(`x@${stranded}`)).toMatchObject([{ state: 'deferred' }]);
    await ann.send(`x@${backup.domain}`);
    expect([first.connections, backup.mx.messages.length]).toEqual([2, 1]);
    expect(await ann.send(`y@${stranded}`)).toMatchObject([{ state: 'deferred' }]);
    expect(first.connections).toBe(2);
  });
});

test('a submission that has waited until its client was told to try again is not sent after all', async () => {
  const ann = await world.addSender();
  const { database, mailstore } = world.stores;
  const lock = Promise.withResolvers<void>();
  const release = Promise.withResolvers<void>();
  const locking = mailstore.write(ann.account, () => {
    lock.resolve();
    return release.promise;
  });
  await lock.promise;

  const outcome = ann.submit('late@far.test').catch((error) => error.message);
  await expect.poll(async () => (await database`select from pg_locks where not granted`).length).toBeGreaterThan(0);
  await world.advanceTo(Date.now() + MINUTE);
  release.resolve();
  await locking;

  expect(await outcome).toContain('no answer in 30 s');
  expect(await database`select from outbox_messages where account_id = ${ann.account.id}`).toHaveLength(0);
});

test("releasing a sender sends what the sender's hold kept, and not what was held for another reason", async () => {
  const bea = await world.addSender();
  const { mx, domain } = await world.far.domain();
  const { outbox } = world.stores;
  const suspect = await bea.submit(`suspect@${domain}`, { holdReason: 'It may already have been sent.' });
  await outbox.holdAccount(bea.account, 'On leave');
  await bea.submit(`waiting@${domain}`);
  await outbox.holdAccount(bea.account, 'Looks hijacked');

  expect(await outbox.releaseAccount(bea.account, { queued: true })).toBe(1);
  await expect.poll(() => mx.messages.map(({ to }) => to)).toEqual([[`waiting@${domain}`]]);
  expect(await world.tried(suspect)).toMatchObject([{ state: 'held' }]);
});

describe('routes', () => {
  test('a domain with a route goes to its relay, with a login, from its pool, up to the warm-up cap', async () => {
    const { routes } = world.stores.outbox;
    const { mx, address } = await world.far.domain({ extensions: ['AUTH PLAIN'] });
    const midnight = (Math.floor(Date.now() / (24 * HOUR)) + 1) * 24 * HOUR;
    await world.advanceTo(midnight + 2000);
    await routes.addSource('warm', '127.0.0.201', { helo: 'out.example.test', firstDayCap: 2 });
    await routes.set('*.routed.test', `smtp://me:p%40ss@${address}:${world.server.settings.mxPort}?tls=none`, 'warm');
    await routes.set('careful.test', `smtp://me:secret@${address}:${world.server.settings.mxPort}`);

    const outcomes = [];
    for (const name of ['a', 'b', 'c']) outcomes.push(...(await ann.send(`x@${name}.routed.test`)));

    expect(outcomes).toMatchObject([{ state: 'sent' }, { state: 'sent' }, { state: 'deferred', status: '4.4.5' }]);
    expect(mx.messages[0]).toMatchObject({ client: '127.0.0.201', helo: 'out.example.test' });
    expect(await ann.send('x@careful.test')).toMatchObject([{ state: 'deferred', status: '4.7.5' }]);
    expect(new Set(mx.commands.filter((command) => command.startsWith('AUTH')))).toEqual(
      new Set([`AUTH PLAIN ${btoa('\0me\0p@ss')}`]),
    );

    await world.advanceTo(midnight + 24 * HOUR);
    await expect.poll(() => mx.messages.length).toBe(3);
  });
});

test('five days of retries: quick at first, then every three hours, with one delay notice and one bounce', async () => {
  await world.stores.outbox.holdAll('Of other tests');
  const bea = await world.addSender();
  const { mx, domain } = await world.far.domain();
  mx.script = (command) => (command.startsWith('RCPT') ? '452 4.2.2 Mailbox full' : undefined);

  const queueId = await bea.submit(`x@${domain}`);
  const waits = [];
  const notices = new Map();
  let [recipient] = await world.tried(queueId);
  while (recipient.state === 'deferred') {
    waits.push(Math.round((recipient.dueAt - recipient.attemptedAt) / MINUTE));
    await world.advanceTo(recipient.dueAt);
    [recipient] = await world.tried(queueId);
    if (!notices.has(recipient.isDelayReported))
      notices.set(recipient.isDelayReported, recipient.attemptedAt - recipient.since);
  }

  expect(waits.slice(0, 4)).toEqual([1, 5, 10, 30]);
  const later = waits.slice(7, -1);
  expect(later.filter((minutes) => minutes < 162 || minutes > 198)).toEqual([]);
  expect(new Set(later).size).toBeGreaterThan(5);
  expect(Math.floor(notices.get(true) / HOUR)).toBe(4);
  expect(Math.floor((recipient.attemptedAt - recipient.since) / HOUR)).toBe(120);
  expect(mx.commands.filter((command) => command.startsWith('RCPT'))).toHaveLength(waits.length + 1);
  const reports = await bea.inbox();
  expect(reports.map(({ raw }) => /^Action: (.*)\r\nStatus: (.*)/m.exec(raw)?.slice(1))).toEqual([
    ['delayed', '4.2.2'],
    ['failed', '4.2.2'],
  ]);
  expect(reports[1].text).toContain('It was tried for five days.');
  expect(await world.stores.mailstore.verify()).toEqual([]);
});
