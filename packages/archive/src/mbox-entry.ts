/**
 * One message of an mbox, in the mboxrd form: a line of "From " after any number of ">" gains one more. Mail programs
 * keep a message's state in header fields of their own, which are read and taken out, so that the same message is the
 * same bytes whatever was done with it.
 */
import { type Header, parseHeaders } from '@postern/mime';
import { z } from 'zod';
import { DELETED, flagsOfLetters, lettersOfFlags, X_STATUS_LETTERS } from './flags.ts';
import { toFileForm, toWireForm } from './line-ends.ts';
import type { ArchivedMessage, Filing } from './model.ts';
import { readLabels } from './takeout-labels.ts';

type Entry = Pick<ArchivedMessage, 'raw' | 'keywords' | 'folders'> & { receivedAt?: number };

const STATE_FIELD = /^(status|x-(status|keywords|uid|imapbase|gmail-labels|gm-thrid|mozilla-(status2?|keys)))$/;
const MOZILLA_BITS = { $seen: 0x1, $answered: 0x2, $flagged: 0x4, $forwarded: 0x1000 };
const MOZILLA_EXPUNGED = 0x8;

/** Our exports open each message with this field. It says all that the next `fields` lines say for other programs. */
const OURS = 'X-Postern-Export: ';
const ourState = z.object({
  fields: z.int().min(0).max(4),
  receivedAt: z.int(),
  keywords: z.array(z.string()),
  folders: z
    .array(
      z.object({ path: z.array(z.string()).min(1), role: z.string().nullish(), isDeleted: z.boolean().optional() }),
    )
    .min(1),
  isExact: z.boolean(),
});

/** `bytes` run from after the From line to the next one. A string is the reason why there is no message. */
export function readEntry(bytes: Buffer, home: Filing): Entry | string {
  const unescaped = bytes.includes('>From ') ? replace(bytes, /(?<=^|\n)>(>*From )/g, '$1') : bytes;
  return readOurs(unescaped) ?? readForeign(toWireForm(withoutLastBlankLine(unescaped)), home);
}

export function formatEntry({ raw, receivedAt, keywords, folders }: Omit<ArchivedMessage, 'place'>): Buffer[] {
  const fileForm = toFileForm(raw);
  const custom = keywords.filter((keyword) => !/^\$(seen|answered|flagged|draft)$/.test(keyword));
  const fields = [
    `X-Gmail-Labels: ${labelsOf(folders, keywords)}`,
    `Status: ${keywords.includes('$seen') ? 'RO' : 'O'}`,
    `X-Status: ${lettersOfFlags(X_STATUS_LETTERS, keywords)}`,
    `X-Keywords: ${custom.join(' ')}`,
  ];
  const state = { fields: fields.length, receivedAt, keywords, folders, isExact: fileForm === null };
  const head = [`From MAILER-DAEMON ${asctime(receivedAt)}`, OURS + asciiJson(state), ...fields, ''].join('\n');
  const body = fileForm ?? raw;
  const escaped = body.includes('From ') ? replace(body, /(?<=^|\n)(>*From )/g, '>$1') : body;
  return [Buffer.from(head), escaped, Buffer.from('\n')];
}

function readOurs(bytes: Buffer): Entry | undefined {
  if (bytes.toString('latin1', 0, OURS.length) !== OURS) return undefined;
  let start = bytes.indexOf('\n') + 1;
  let state;
  try {
    state = ourState.parse(JSON.parse(bytes.toString('latin1', OURS.length, start)));
  } catch {
    return undefined;
  }
  for (let line = 0; line < state.fields; line++) start = bytes.indexOf('\n', start) + 1;
  // An editor may have given the whole file CRLF line ends.
  const isEdited = bytes[start - 2] === 0x0d;
  const body = bytes.subarray(start, isEdited ? -2 : -1);
  return { ...state, raw: state.isExact ? body : toWireForm(body) };
}

function readForeign(wire: Buffer, home: Filing): Entry | string {
  const headers = parseHeaders(wire);
  const valueOf = (wanted: string) => headers.find(({ key }) => key === wanted)?.value.trim();
  const mozilla = Number.parseInt(valueOf('x-mozilla-status') ?? '0', 16);
  if (mozilla & MOZILLA_EXPUNGED) return 'It was deleted in Thunderbird, which had not yet compacted the folder.';
  if (valueOf('x-imap') && valueOf('subject')?.includes('FOLDER INTERNAL DATA'))
    return "It is the old server's own record of the folder.";

  const labels = valueOf('x-gmail-labels');
  const { folders, keywords } = labels === undefined ? { folders: [home], keywords: [] } : readLabels(labels);
  const flags = [
    ...keywords,
    ...flagsOfLetters({ R: '$seen' }, valueOf('status') ?? ''),
    ...flagsOfLetters(X_STATUS_LETTERS, valueOf('x-status') ?? ''),
    ...Object.entries(MOZILLA_BITS).flatMap(([keyword, bit]) => (mozilla & bit ? keyword : [])),
    ...(`${valueOf('x-keywords') ?? ''} ${valueOf('x-mozilla-keys') ?? ''}`.match(/[^\s,]+/g) ?? []),
  ];
  return {
    raw: without(
      wire,
      headers.filter(({ key }) => STATE_FIELD.test(key)),
    ),
    keywords: flags.filter((flag) => flag !== DELETED),
    folders: flags.includes(DELETED) ? folders.map((folder) => ({ ...folder, isDeleted: true })) : folders,
  };
}

function without(raw: Buffer, fields: Header[]): Buffer {
  if (fields.length === 0) return raw;
  const kept = fields.map(({ start }, index) => raw.subarray(fields[index - 1]?.end ?? 0, start));
  return Buffer.concat([...kept, raw.subarray(fields.at(-1)?.end)]);
}

function withoutLastBlankLine(bytes: Buffer): Buffer {
  const [, blank = ''] = /\n(\r?\n)$/.exec(bytes.toString('latin1', Math.max(0, bytes.length - 3))) ?? [];
  return bytes.subarray(0, bytes.length - blank.length);
}

function labelsOf(folders: Filing[], keywords: string[]): string {
  const labels = [
    ...folders.map(({ path }) => path.join('/')),
    ...(keywords.includes('$seen') ? [] : ['Unread']),
    ...(keywords.includes('$flagged') ? ['Starred'] : []),
  ];
  const text = labels.map((label) => (/[",]/.test(label) ? `"${label.replaceAll('"', '""')}"` : label)).join(',');
  return /^[ -~]*$/.test(text) ? text : `=?UTF-8?B?${Buffer.from(text).toString('base64')}?=`;
}

function asctime(time: number): string {
  const [weekday, day = '', month, year, clock] = new Date(time).toUTCString().split(/,? /);
  return `${weekday} ${month} ${day.replace(/^0/, ' ')} ${clock} ${year}`;
}

function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function replace(bytes: Buffer, pattern: RegExp, replacement: string): Buffer {
  return Buffer.from(bytes.toString('latin1').replace(pattern, replacement), 'latin1');
}
