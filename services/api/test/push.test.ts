import { once } from 'node:events';
import { connect } from 'node:tls';
import { JmapClient, mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import { Tickets } from '../src/http/tickets.ts';
import { errorOf, listen, serverForFile } from './fixtures.ts';

const server = await serverForFile();
const changedIn = (stream, { accountId }) => stream.events.map(({ data }) => data.changed[accountId]);

test("a browser hears of its own new mail, and of nobody else's", async () => {
  const [ann, bob] = [await server.addUser(), await server.addUser()];
  const client = await ann.jmap();
  using stream = await listen(client);
  await server.deliver(bob, mail());
  await server.deliver(ann, mail());

  const { state } = await ann.call('Email/get', { ids: [] });
  const states = { Email: state, EmailDelivery: state, Thread: state, Mailbox: state, Quota: state };
  await expect
    .poll(() => stream.events)
    .toEqual([{ event: 'state', data: { '@type': 'StateChange', changed: { [client.accountId]: states } } }]);
});

test('only the types asked for are pushed, and closeafter ends the stream', async () => {
  const ann = await server.addUser();
  const client = await ann.jmap();
  using stream = await listen(client, { types: 'EmailDelivery', closeafter: 'state', headers: client.headers });
  await ann.call('Mailbox/set', { create: { a: { name: 'Work' } } });
  await server.deliver(ann, mail());

  await expect.poll(() => stream.hasEnded).toBe(true);
  expect(changedIn(stream, client)).toEqual([{ EmailDelivery: expect.any(String) }]);
});

test('a burst of changes is coalesced, and ends on the last state', async () => {
  const ann = await server.addUser();
  const client = await ann.jmap();
  using stream = await listen(client);
  const calls = Array.from({ length: 60 }, (_, index) => ['Mailbox/set', { create: { a: { name: `Box ${index}` } } }]);
  const started = performance.now();
  const { newState } = (await client.request(...calls)).at(-1)[1];

  await expect.poll(() => changedIn(stream, client).at(-1)).toEqual({ Mailbox: newState });
  // A slower machine only raises this bound.
  expect(stream.events.length).toBeLessThanOrEqual(2 + (performance.now() - started) / 45);
});

test('a client that reconnects is told what it missed', async () => {
  const ann = await server.addUser();
  const client = await ann.jmap();
  using before = await listen(client);
  await expect.poll(() => before.lastId).not.toBe('');
  const headers = { 'last-event-id': before.lastId };
  const { newState } = await ann.call('Mailbox/set', { create: { a: { name: 'Work' } } });

  using after = await listen(client, { headers });
  await expect.poll(() => changedIn(after, client)).toEqual([{ Mailbox: newState }]);
});

test('a quiet stream is pinged', async () => {
  using stream = await listen(await (await server.addUser()).jmap(), { ping: '1' });
  await expect.poll(() => stream.events[0]).toEqual({ event: 'ping', data: { interval: 1 } });
});

test('a stream works over TLS, and with more requests sent behind it', async () => {
  const ann = await server.addUser();
  const ask = (path) => `GET ${path} HTTP/1.1\r\nHost: a\r\nAuthorization: ${ann.authorization}\r\n\r\n`;
  const heard = ['', ask('/healthz'), 'GET /heal'].map((behind) => {
    const socket = connect({ host: '127.0.0.1', port: server.settings.httpPort, rejectUnauthorized: false });
    const stream = { text: '', closed: once(socket, 'close') };
    socket.on('data', (chunk) => (stream.text += chunk)).write(ask('/jmap/events?closeafter=state') + behind);
    return stream;
  });
  await expect.poll(() => heard.every(({ text }) => text.includes('id: '))).toBe(true);
  await server.deliver(ann, mail());

  await Promise.all(heard.map(({ closed }) => closed));
  for (const { text } of heard) expect(text).toMatch(/event: state\n[^]*\r\n0\r\n\r\n$/);
});

test('a stream stops telling of an account once it is no longer shared', async () => {
  const [ann, team] = [await server.addUser(), await server.addUser()];
  const { shares } = (await server.stores()).directory;
  await shares.grant(team.account, ann.account, { isReadOnly: true });
  const [client, { accountId }] = [await ann.jmap(), await team.jmap()];
  using stream = await listen(client);
  await expect.poll(() => stream.lastId).toContain(`${accountId}=`);

  await shares.revoke(team.account, ann.account);
  await expect.poll(() => errorOf(ann, 'Mailbox/get', { accountId })).toBe('accountNotFound');
  await server.deliver(team, mail());
  await server.deliver(ann, mail());
  await expect.poll(() => stream.events.map(({ data }) => Object.keys(data.changed))).toEqual([[client.accountId]]);
});

test('a stream and its URL die with the token or password behind them, and with no other', async () => {
  const ann = await server.addUser();
  const { directory } = await server.stores();
  const token = await directory.tokens.create(ann.account, 'phone');
  const [phone, laptop] = [await JmapClient.connect(server.url, `Bearer ${token.secret}`), await ann.jmap()];
  using onPhone = await listen(phone);
  using onLaptop = await listen(laptop);

  await directory.tokens.revoke(ann.account, token.id);
  await expect.poll(() => onPhone.hasEnded).toBe(true);
  expect((await listen(phone)).response.status).toBe(401);
  await server.deliver(ann, mail());
  await expect.poll(() => onLaptop.events.length).toBe(1);

  await directory.accounts.update(ann.account, { password: 'a new password' });
  await expect.poll(() => onLaptop.hasEnded).toBe(true);
  expect((await listen(laptop)).response.status).toBe(401);
});

test('a ticket cannot be altered, outlived, or used for anything else', async () => {
  const ann = await server.addUser();
  const ticket = new URL((await ann.jmap()).session.eventSourceUrl).searchParams.get('ticket');
  const statusOf = async (path, given) => (await fetch(`${server.url}${path}?ticket=${given}`)).status;
  const [, credential, expiresAt] = ticket.split('.');
  const tickets = new Tickets((await server.stores()).masterKey);
  const issue = (until) => tickets.issue('events', { account: ann.account, credential }, until);

  expect(issue(Number(expiresAt))).toBe(ticket);
  expect(await statusOf('/jmap/events', issue(Date.now() - 1))).toBe(401);
  expect(await statusOf('/jmap/events', ticket.replace(expiresAt, `${expiresAt}0`))).toBe(401);
  expect(await statusOf('/.well-known/jmap', ticket)).toBe(401);
});

test('a ticket counts, whatever cookie the browser sends along', async () => {
  const ann = await server.addUser();
  const ticket = new URL((await ann.jmap()).session.eventSourceUrl).searchParams.get('ticket');
  const response = await fetch(`${server.url}/jmap/events?ticket=${ticket}`, { headers: { cookie: 'postern=ended' } });
  await response.body.cancel();
  expect(response.status).toBe(200);
});

test('a user has room for a hundred streams, and gets it back as they close', async () => {
  const client = await (await server.addUser()).jmap();
  const streams = await Promise.all(Array.from({ length: 101 }, () => listen(client)));
  const statuses = streams.map(({ response }) => response.status);
  for (const stream of streams) stream[Symbol.dispose]();

  expect(statuses.filter((status) => status !== 200)).toEqual([429]);
  await expect
    .poll(async () => {
      using stream = await listen(client);
      return stream.response.status;
    })
    .toBe(200);
});
