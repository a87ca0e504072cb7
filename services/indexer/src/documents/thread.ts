/** Turns the documents that are attached to a message into text. Each library is loaded when it is first needed. */
import { parentPort } from 'node:worker_threads';
import { decodeBody, parseMessage } from '@postern/mime';
import { describeError } from '@postern/platform';
import { textOf } from '@postern/search';
import type { Report } from '../document-reader.ts';

const MAX_DOCUMENTS = 20;
const MAX_DOCUMENT_LENGTH = 2 ** 20;
const MAX_TOTAL_LENGTH = 4 * 2 ** 20;

const report = (what: Report) => parentPort?.postMessage(what);

async function readDocuments(message: Uint8Array): Promise<void> {
  const { documents } = textOf(parseMessage(Buffer.from(message.buffer, message.byteOffset, message.length)), 0);
  let total = 0;
  for (const { format, part } of documents.slice(0, MAX_DOCUMENTS)) {
    let room = Math.min(MAX_DOCUMENT_LENGTH, MAX_TOTAL_LENGTH - total);
    try {
      for await (const piece of (format === 'pdf' ? pagesOfPdf : textOfDocx)(decodeBody(part))) {
        const text = piece.slice(0, room);
        report({ text: `${text}\n` });
        total += text.length;
        room -= text.length;
        if (room === 0) break;
      }
    } catch (error) {
      report({ fault: describeError(error) });
    }
  }
  report({ isDone: true });
}

async function* pagesOfPdf(bytes: Buffer): AsyncGenerator<string> {
  const { getDocumentProxy } = await import('unpdf');
  const pdf = await getDocumentProxy(new Uint8Array(bytes));
  try {
    for (let number = 1; number <= pdf.numPages; number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      yield items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
    }
  } finally {
    await pdf.loadingTask.destroy();
  }
}

async function* textOfDocx(buffer: Buffer): AsyncGenerator<string> {
  const { default: mammoth } = await import('mammoth');
  yield (await mammoth.extractRawText({ buffer })).value;
}

parentPort?.on('message', (message: Uint8Array) => void readDocuments(message));
