/** The properties of an Email that are read from the message itself (RFC 8621 §4.1.3, §4.1.4). */
import { type BodyLists, bodyLists, decodedSize, decodeText, lastHeader, leaves, type Part } from '@postern/mime';
import type { z } from 'zod';
import { partBlobId } from '../blobs/blob-ids.ts';
import { type Properties, propertyNames, selectProperties } from '../jmap/standard-get.ts';
import { flag, type JsonObject, orDefault, ownValue, unsignedInt } from '../jmap/values.ts';
import { headerReaderOf } from './header-properties.ts';

export const DEFAULT_FROM_MESSAGE = ['bodyValues', 'textBody', 'htmlBody', 'attachments'];

const DEFAULT_BODY_PROPERTIES = [
  'partId',
  'blobId',
  'size',
  'name',
  'type',
  'charset',
  'disposition',
  'cid',
  'language',
  'location',
];

export const bodyArguments = {
  bodyProperties: orDefault(propertyNames, DEFAULT_BODY_PROPERTIES),
  fetchTextBodyValues: flag,
  fetchHTMLBodyValues: flag,
  fetchAllBodyValues: flag,
  maxBodyValueBytes: orDefault(unsignedInt, 0),
};

export type BodyArguments = z.output<z.ZodObject<typeof bodyArguments>>;

/** Any bytes can be parsed. Those of a message open with header fields. */
export function isMessage({ headers }: Part): boolean {
  return headers.some(({ key }) => /^[a-z][\w-]*$/.test(key));
}

/** A parsed message, and the blob that it was read from. */
export class Message {
  readonly root: Part;
  readonly blobId: string;
  readonly lists: BodyLists;
  readonly #sizes = new Map<Part, number>();

  constructor(root: Part, blobId: string) {
    this.root = root;
    this.blobId = blobId;
    this.lists = bodyLists(root);
  }

  /** Remembered, since a part can be in several lists and its size takes decoding. */
  sizeOf(part: Part): number {
    const size = this.#sizes.get(part) ?? (part.partId === null ? 0 : decodedSize(part));
    this.#sizes.set(part, size);
    return size;
  }
}

interface PartOfMessage {
  part: Part;
  message: Message;
}

/** Gives the reader of each such property, and undefined for any other name. */
export function messageReaders(args: BodyArguments): (name: string) => ((message: Message) => unknown) | undefined {
  const describePart = partDescriber(args.bodyProperties);
  const describeAll = (parts: Part[], message: Message) => parts.map((part) => describePart({ part, message }));
  // A structure without its children would say nothing, so they come whether or not they were asked for.
  const describeTree = (part: Part, message: Message): JsonObject => ({
    ...describePart({ part, message }),
    ...(part.partId === null &&
      !args.bodyProperties.includes('subParts') && {
        subParts: part.children.map((child) => describeTree(child, message)),
      }),
  });

  const properties: Properties<Message> = {
    bodyStructure: (message) => describeTree(message.root, message),
    textBody: (message) => describeAll(message.lists.textBody, message),
    htmlBody: (message) => describeAll(message.lists.htmlBody, message),
    attachments: (message) => describeAll(message.lists.attachments, message),
    bodyValues: (message) => bodyValuesOf(message, args),
  };
  return (name) => {
    const readHeader = headerReaderOf(name);
    return readHeader ? ({ root }) => readHeader(root) : ownValue(properties, name);
  };
}

function partDescriber(names: string[]): (source: PartOfMessage) => JsonObject {
  const properties: Properties<PartOfMessage> = {
    partId: ({ part }) => part.partId,
    blobId: ({ part, message }) => (part.partId === null ? null : partBlobId(message.blobId, part.partId)),
    size: ({ part, message }) => message.sizeOf(part),
    name: ({ part }) => part.filename,
    type: ({ part }) => part.type,
    charset: ({ part }) => part.charset,
    disposition: ({ part }) => part.disposition,
    cid: ({ part }) => part.cid,
    language: ({ part }) => languagesOf(part),
    location: ({ part }) => lastHeader(part.headers, 'content-location')?.value.replace(/\s+/g, '') || null,
    subParts: ({ part, message }) =>
      part.partId === null ? part.children.map((child) => describe({ part: child, message })) : null,
  };
  const describe = selectProperties<PartOfMessage>(names, (name) => {
    const readHeader = headerReaderOf(name);
    return readHeader ? ({ part }) => readHeader(part) : ownValue(properties, name);
  });
  return describe;
}

/** RFC 3282: tags, between which there may be comments. */
function languagesOf({ headers }: Part): string[] | null {
  const value = lastHeader(headers, 'content-language')?.value ?? '';
  return value.replace(/\([^()]*\)/g, ' ').match(/[^\s,]+/g);
}

function bodyValuesOf({ root, lists }: Message, args: BodyArguments): JsonObject {
  const parts = new Set([
    ...(args.fetchAllBodyValues ? leaves(root) : []),
    ...(args.fetchTextBodyValues ? lists.textBody : []),
    ...(args.fetchHTMLBodyValues ? lists.htmlBody : []),
  ]);
  const values: JsonObject = {};
  for (const part of parts) {
    if (part.partId === null || !part.type.startsWith('text/')) continue;
    const { text, ...flags } = decodeText(part, args.maxBodyValueBytes);
    values[part.partId] = { value: text, ...flags };
  }
  return values;
}
