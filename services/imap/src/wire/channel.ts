/**
 * The bytes of one connection, through TLS and compression once those are on. Input is read only as fast as it is
 * used. Output gathers until `flush`, or until more input is awaited, so that pipelined commands share a write.
 */
import type { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { type SecureContext, TLSSocket } from 'node:tls';
import { createInflateRaw } from 'node:zlib';
import { Disconnected } from '../errors.ts';
import { Compressor } from './compressor.ts';

const INPUT_BYTES = 64 * 1024;
const OUTPUT_BYTES = 128 * 1024;
const CLOSE_MS = 5000;
const NOTHING: Buffer = Buffer.alloc(0);

export class Channel {
  /** By when all that has been read had come, by `performance.now`. */
  receivedAt = performance.now();
  /** When the client last sent or took something. */
  activeAt = this.receivedAt;
  #socket: Socket;
  #source: Readable;
  #sink: Writable;
  #input = NOTHING;
  /** What has come since `#input` did. It is kept apart, so that commands far down a pipeline do not date those in front. */
  #later = NOTHING;
  #laterAt = 0;
  #hasEnded = false;
  #output: (string | Buffer)[] = [];
  #outputBytes = 0;
  #waiting: (() => void)[] = [];

  constructor(socket: Socket) {
    this.#socket = this.#source = this.#sink = socket;
    socket.on('error', () => this.destroy()).on('close', () => this.destroy());
    this.#readFrom(socket);
  }

  get isSecure(): boolean {
    return this.#socket instanceof TLSSocket;
  }

  get isCompressed(): boolean {
    return this.#sink !== this.#socket;
  }

  /** Whoever writes much must `flush` when this is true. */
  get isFull(): boolean {
    return this.#outputBytes >= OUTPUT_BYTES;
  }

  /** At least one byte and at most `max`; with `until`, nothing past the first such byte. */
  async read(max: number, until?: number): Promise<Buffer> {
    if (this.#input.length + this.#later.length === 0 || this.isFull) await this.flush();
    if (this.#input.length === 0) {
      while (this.#later.length === 0) {
        if (this.#hasEnded) throw new Disconnected();
        await this.#change();
      }
      [this.#input, this.#later, this.receivedAt] = [this.#later, NOTHING, this.#laterAt];
      this.#source.resume();
    }
    const end = Math.min(max, (until === undefined ? 0 : this.#input.indexOf(until) + 1) || Infinity);
    const taken = this.#input.subarray(0, end);
    this.#input = taken.length === this.#input.length ? NOTHING : this.#input.subarray(end);
    return taken;
  }

  /** A string has one character for each byte. */
  write(bytes: string | Buffer): void {
    this.#output.push(bytes);
    this.#outputBytes += bytes.length;
  }

  /** Resolves when the client is ready for more. */
  async flush(): Promise<void> {
    const wasFull = this.isFull;
    this.#send();
    while (this.#sink.writableNeedDrain && !this.#socket.destroyed) await this.#change();
    if (this.#socket.destroyed) throw new Disconnected();
    if (wasFull) await yieldToOthers();
  }

  /** What the client has sent ahead is dropped, since anyone on the path could have put it there (RFC 9051 §6.2.1). */
  startTls(secureContext: SecureContext): void {
    this.#send();
    this.#dropInput();
    this.#stopReading();
    const secure = new TLSSocket(this.#socket, { isServer: true, secureContext });
    this.#socket = this.#sink = secure.on('error', () => this.destroy()).on('close', () => this.destroy());
    this.#readFrom(secure);
  }

  /** RFC 4978. */
  startCompression(): void {
    this.#send();
    this.#stopReading();
    const inflate = createInflateRaw().on('error', () => this.destroy());
    inflate.write(Buffer.concat([this.#input, this.#later]));
    this.#dropInput();
    this.#readFrom(this.#socket.pipe(inflate));

    this.#sink = new Compressor(this.#socket).on('error', () => this.destroy()).on('drain', () => this.#drained());
  }

  /** Sends what is left and hangs up, without waiting long for a client that does not read. */
  close(): void {
    if (this.#socket.destroyed || this.#sink.writableEnded) return;
    this.#send();
    this.#dropInput();
    this.#hasEnded = true;
    // Input that is left unread would make the kernel reset the connection, and lose our last words.
    this.#source.removeAllListeners('data').resume();
    this.#sink.end();
    setTimeout(() => this.destroy(), CLOSE_MS).unref();
    this.#changed();
  }

  destroy(): void {
    this.#hasEnded = true;
    this.#dropInput();
    for (const stream of [this.#socket, this.#source, this.#sink]) stream.destroy();
    this.#changed();
  }

  #readFrom(source: Readable): void {
    this.#source = source;
    source.on('data', (chunk: Buffer) => {
      this.#later = this.#later.length === 0 ? chunk : Buffer.concat([this.#later, chunk]);
      this.#laterAt = this.activeAt = performance.now();
      if (this.#later.length >= INPUT_BYTES) source.pause();
      this.#changed();
    });
    source.on('end', () => {
      this.#hasEnded = true;
      this.#changed();
    });
    if (source === this.#socket) source.on('drain', () => this.#drained());
  }

  #dropInput(): void {
    this.#input = this.#later = NOTHING;
  }

  /** What the source still holds, such as a TLS hello behind a balancer's header, is left for its next reader. */
  #stopReading(): void {
    this.#source.pause().removeAllListeners('data').removeAllListeners('end');
  }

  #send(): void {
    const [pieces, length] = [this.#output, this.#outputBytes];
    if (length === 0) return;
    [this.#output, this.#outputBytes] = [[], 0];
    if (!this.#sink.writable) return;

    const bytes = Buffer.allocUnsafe(length);
    let at = 0;
    for (const piece of pieces)
      at += typeof piece === 'string' ? bytes.write(piece, at, 'latin1') : piece.copy(bytes, at);
    this.#sink.write(bytes);
  }

  #drained(): void {
    this.activeAt = performance.now();
    this.#changed();
  }

  #change(): Promise<void> {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  #changed(): void {
    for (const wake of this.#waiting.splice(0)) wake();
  }
}
