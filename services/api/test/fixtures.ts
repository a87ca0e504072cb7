import { on, once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import { parseMessage } from '@postern/mime';
import { startServer } from '@postern/testkit';
import { afterAll } from 'vitest';
import { WebSocket } from 'ws';

export const CORE = 'urn:ietf:params:jmap:core';
export const MAIL = 'urn:ietf:params:jmap:mail';

/** One server for the whole file. */
export async function serverForFile(options?) {
  const server = await startServer(options);
  afterAll(() => server[Symbol.asyncDispose]());
  return server;
}

/** The error that a call is answered with, or undefined. */
export async function errorOf(user, name, args) {
  const [[answer, result]] = await (await user.jmap()).request([name, args]);
  return answer === 'error' ? result.type : undefined;
}

/** Adds messages behind the protocols, for tests that choose their dates and keywords. */
export async function store(server, { account }, messages) {
  const { mailstore } = await server.stores();
  const parsed = messages.map(({ raw }) => parseMessage(Buffer.from(raw)));
  const prepared = await mailstore.prepare(account, parsed);
  await mailstore.write(account, async (writer) => {
    for (const [index, { roles = ['inbox'], raw: _, ...placement }] of messages.entries()) {
      const mailboxIds = roles.map((role) => writer.withRole(role).id);
      await writer.addEmail(prepared[index], { mailboxIds, ...placement });
    }
  });
}

/** A GET from a chosen loopback address, which accepts the server's self-signed certificate. */
export function get(url, headers = {}, localAddress = '127.0.0.1') {
  const request = url.startsWith('https:') ? httpsRequest : httpRequest;
  return new Promise((resolve, reject) => {
    request(url, { headers, localAddress, rejectUnauthorized: false, agent: false }, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
    )
      .on('error', reject)
      .end();
  });
}

/** Opens the session's event source as a browser would: with no Authorization header, unless one is given. */
export async function listen(client, { headers = {}, ...values } = {}) {
  const url = client.url(client.session.eventSourceUrl, { types: '*', closeafter: 'no', ping: '0', ...values });
  const closing = new AbortController();
  const response = await fetch(url, { headers, signal: closing.signal });
  const stream = { response, events: [], lastId: '', hasEnded: false, [Symbol.dispose]: () => closing.abort() };

  async function read() {
    let rest = '';
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      const blocks = (rest + chunk).split('\n\n');
      rest = blocks.pop();
      for (const block of blocks) {
        const { event, data, id } = Object.fromEntries(block.split('\n').map((line) => line.split(/: (.*)/)));
        stream.lastId = id ?? stream.lastId;
        if (data) stream.events.push({ event, data: JSON.parse(data) });
      }
    }
    stream.hasEnded = true;
  }
  read().catch(() => {});
  return stream;
}

/** Opens the session's WebSocket. */
export async function openSocket(client, { authorization }, protocols = ['jmap'], headers = {}) {
  const { url } = client.session.capabilities['urn:ietf:params:jmap:websocket'];
  const socket = new WebSocket(url, protocols, { headers: { ...(authorization && { authorization }), ...headers } });
  const messages = on(socket, 'message');
  await once(socket, 'open');
  const next = async () => JSON.parse((await messages.next()).value[0]);
  const send = (message) => socket.send(typeof message === 'string' ? message : JSON.stringify(message));
  const ask = (message) => (send(message), next());
  return { socket, next, send, ask, closed: once(socket, 'close'), [Symbol.dispose]: () => socket.terminate() };
}

/** A multipart entity of the given subtype. Each part is its header lines, a blank line and its body. */
export function multipart(subtype, ...parts) {
  const body = parts.map((part) => `--${subtype}\r\n${part}\r\n`).join('');
  return `Content-Type: multipart/${subtype}; boundary=${subtype}\r\n\r\n${body}--${subtype}--\r\n`;
}
