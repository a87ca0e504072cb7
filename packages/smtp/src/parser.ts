/**
 * smtp-server's command parser, with our own reading of DATA. Its own takes a bare LF for a line
 * break when it removes dots, looks at each byte in JavaScript, and opens a stream for each message.
 */
import { SMTPStream } from 'smtp-server/lib/smtp-stream.js';
import { DataDecoder } from './data-decoder.ts';

/** Input waits for each promise, so the calls never overlap. None may reject. */
export interface DataSink {
  add(content: Buffer): Promise<void> | undefined;
  end(): Promise<void>;
}

export class Parser extends SMTPStream {
  #data: { decoder: DataDecoder; sink: DataSink } | undefined;

  /** Gives all that follows, up to the final dot, to `sink`. Then commands go on. */
  readData(sink: DataSink): void {
    this.#data = { decoder: new DataDecoder(), sink };
    this._dataMode = true;
  }

  override _feedDataStream(chunk: Buffer, done: (error?: Error | null) => void): void {
    this.#feed(chunk).then((rest) => (rest ? this._write(rest, 'buffer', done) : done()), done);
  }

  /** A line that the client never finished is no command. */
  override _flushData(): void {}

  async #feed(chunk: Buffer): Promise<Buffer | undefined> {
    if (!this.#data) throw new Error('No message is being read');
    const { decoder, sink } = this.#data;
    const { content, rest } = decoder.decode(chunk);
    await sink.add(content);
    if (!rest) return undefined;

    await sink.end();
    this.#data = undefined;
    this._dataMode = false;
    return rest;
  }
}
