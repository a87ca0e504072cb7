/**
 * Finds where a command ends (RFC 9051 §2.2.1, RFC 7888). One that passes a limit is still read to its end, and
 * dropped, so that the inside of a literal is never taken for commands.
 */
import { MessageSpool } from '@postern/platform';
import { Bad, No } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Channel } from './channel.ts';

export interface ReceivedCommand {
  /** Undefined if the line does not begin with one. */
  tag: string | undefined;
  /** All its lines and literals. The caller discards it. */
  spool: MessageSpool;
  refusal: Bad | No | undefined;
}

interface Line {
  /** With its line ending. Cut short if the line is too long. */
  bytes: Buffer;
  /** The last few bytes of the whole line. */
  tail: string;
  isTooLong: boolean;
}

const LF = 0x0a;
const TAIL_BYTES = 32;
const HEAD_BYTES = 300;
const TAG = /^((?:(?![(){%*"\\+])[!-~]){1,255})(?: (append )?|\r?\n)/i;
const LITERAL = /\{(\d+)(\+?)\}\r?\n$/;

export async function readCommand(channel: Channel, isLoggedIn: boolean, folder: string): Promise<ReceivedCommand> {
  const maxText = isLoggedIn ? LIMITS.commandBytes : LIMITS.commandBytesBeforeLogin;
  let line = await readLine(channel, maxText);
  const [, tag, append] = TAG.exec(line.bytes.toString('latin1', 0, HEAD_BYTES)) ?? [];
  const isAppend = isLoggedIn && append !== undefined;
  const command: ReceivedCommand = { tag, spool: new MessageSpool(folder), refusal: undefined };
  const tooLong = () => new Bad(`[TOOBIG] A command may have ${maxText} bytes.`);
  const keep = async (bytes: Buffer) => {
    if (!command.refusal && command.spool.add(bytes)) await command.spool.flush();
  };

  try {
    for (let text = 0, literals = 0; ; line = await readLine(channel, maxText)) {
      text += line.bytes.length;
      if (line.isTooLong || text + (isAppend ? 0 : literals) > maxText) command.refusal ??= tooLong();
      await keep(line.bytes);

      const [, digits, isUnasked] = LITERAL.exec(line.tail) ?? [];
      if (digits === undefined) return command;
      const size = Number(digits);
      literals += size;
      if (isAppend) command.refusal ??= checkAppend(size, literals);
      else if (text + literals > maxText) command.refusal ??= tooLong();

      if (!isUnasked && (command.refusal || tag === undefined)) return command;
      if (!isUnasked) channel.write('+ Go ahead\r\n');
      for (let left = size; left > 0;) {
        const bytes = await channel.read(left);
        left -= bytes.length;
        await keep(bytes);
      }
    }
  } catch (error) {
    await command.spool.discard();
    throw error;
  }
}

/** The answer to a continuation request, without its line ending. */
export async function readAnswer(channel: Channel): Promise<string> {
  const { bytes, isTooLong } = await readLine(channel, LIMITS.commandBytesBeforeLogin);
  if (isTooLong) throw new Bad('[TOOBIG] The line is too long.');
  return bytes.toString('latin1').trimEnd();
}

function checkAppend(size: number, total: number): No | undefined {
  if (size > LIMITS.messageBytes) return new No('TOOBIG', `A message may have ${LIMITS.messageBytes} bytes.`);
  if (total > LIMITS.appendBytes) return new No('TOOBIG', `One APPEND may bring ${LIMITS.appendBytes} bytes.`);
  return undefined;
}

async function readLine(channel: Channel, maxBytes: number): Promise<Line> {
  let chunks: Buffer[] = [];
  let length = 0;
  let tail = '';
  do {
    const chunk = await channel.read(Infinity, LF);
    if (length <= maxBytes) chunks.push(chunk);
    // A client that sends a byte at a time must not cost us an object for each.
    if (chunks.length >= 100) chunks = [Buffer.concat(chunks)];
    length += chunk.length;
    tail = (tail + chunk.toString('latin1', Math.max(0, chunk.length - TAIL_BYTES))).slice(-TAIL_BYTES);
  } while (!tail.endsWith('\n'));
  const [first, second] = chunks;
  return { bytes: first && !second ? first : Buffer.concat(chunks), tail, isTooLong: length > maxBytes };
}
