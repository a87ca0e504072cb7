/** A listener whose handlers record what they are given, and a client that says exactly what it is told. */
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect as connectTls } from 'node:tls';
import { createLog, loadCertificate } from '@postern/platform';
import { afterAll, onTestFinished } from 'vitest';
import { listenSmtp, Reply } from '../src/index.ts';

export const dataDir = await mkdtemp(join(tmpdir(), 'postern-smtp-'));
afterAll(() => rm(dataDir, { recursive: true }));

export async function startListener({ limits = {}, ...handlers } = {}) {
  const received = [];
  const refusals = [];
  const certificate = await loadCertificate({ dataDir, hostname: 'mx.test' });
  const spoolFolder = await mkdtemp(join(dataDir, 'spool-'));
  const log = createLog({ logLevel: 'error' }).child({}, { level: 'silent' });
  const listener = await listenSmtp(
    { host: '127.0.0.1', port: 0, hostname: 'mx.test', certificate, log, spoolFolder, limits },
    {
      checkRecipient: (address) => Promise.resolve({ address }),
      receive(transaction, content) {
        received.push({ ...transaction, text: content.bytes.toString('latin1') });
        return Promise.resolve(new Reply(250, '2.0.0', 'Taken'));
      },
      onRefusal: (_envelope, reply) => refusals.push(String(reply)),
      ...handlers,
    },
  );
  onTestFinished(() => listener.close());

  async function greeted() {
    const client = new Conversation(listener.port);
    await client.reply();
    await client.say('EHLO far.test');
    return client;
  }
  return { listener, received, refusals, certificate, spoolFolder, greeted };
}

export class Conversation {
  socket;
  #text = '';
  #wake = () => {};

  constructor(port) {
    this.#listenTo(connect({ port, host: '127.0.0.1', noDelay: true }));
    onTestFinished(() => void this.socket.destroy());
  }

  /** The next reply, or "closed". */
  async reply() {
    for (;;) {
      const [reply] = /^(\d{3}-.*\r\n)*\d{3} .*\r\n/.exec(this.#text) ?? [];
      if (reply) {
        this.#text = this.#text.slice(reply.length);
        return reply.trimEnd();
      }
      if (this.socket.destroyed) return 'closed';
      await new Promise((wake) => (this.#wake = wake));
    }
  }

  say(line) {
    this.socket.write(`${line}\r\n`);
    return this.reply();
  }

  /** Resolves with the reply to DATA. */
  async begin() {
    await this.say('MAIL FROM:<bob@far.test>');
    await this.say('RCPT TO:<ann@mx.test>');
    return this.say('DATA');
  }

  async handshake(options = {}) {
    this.socket.removeAllListeners('data');
    this.#listenTo(connectTls({ socket: this.socket, rejectUnauthorized: false, ...options }));
    await once(this.socket, 'secureConnect');
  }

  #listenTo(socket) {
    this.socket = socket;
    socket.on('data', (chunk) => {
      this.#text += chunk.toString('latin1');
      this.#wake();
    });
    socket.on('error', () => this.#wake());
    socket.on('close', () => this.#wake());
  }
}
