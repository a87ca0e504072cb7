/** The header fields that the properties of a new Email or part stand for (RFC 8621 §4.6). */
import * as compose from '@postern/compose';
import { z } from 'zod';
import { describeIssues, invalidProperties, MethodError } from '../jmap/errors.ts';
import { emailAddresses, type JsonObject, ownValue, strings } from '../jmap/values.ts';
import { type FormName, type HeaderProperty, parseHeaderProperty } from './header-properties.ts';

type FieldWriter = (name: string) => compose.Field;

const groups = z.array(z.object({ name: z.string().nullable().default(null), addresses: emailAddresses }));

const FORMS: Record<FormName, z.ZodType<FieldWriter>> = {
  Raw: form(z.string(), compose.rawField),
  Text: form(z.string(), compose.textField),
  Addresses: form(emailAddresses, compose.addressField),
  GroupedAddresses: form(groups, compose.groupField),
  MessageIds: form(strings, compose.messageIdField),
  Date: form(z.iso.datetime({ offset: true }), compose.dateField),
  URLs: form(strings, compose.urlField),
};

/** The properties of an Email that are short for a header property. */
export const EMAIL_SHORTHANDS = {
  from: 'header:From:asAddresses',
  sender: 'header:Sender:asAddresses',
  to: 'header:To:asAddresses',
  cc: 'header:Cc:asAddresses',
  bcc: 'header:Bcc:asAddresses',
  replyTo: 'header:Reply-To:asAddresses',
  subject: 'header:Subject:asText',
  sentAt: 'header:Date:asDate',
  messageId: 'header:Message-ID:asMessageIds',
  inReplyTo: 'header:In-Reply-To:asMessageIds',
  references: 'header:References:asMessageIds',
};

export interface GivenFields {
  fields: compose.Field[];
  /** The property that set each field, by the field's name in lower case. */
  sources: Map<string, string>;
  /** The properties that are about no field. */
  others: JsonObject;
}

/** `path` is where the object is in the Email, ending in a slash unless it is the Email itself. */
export function readFields(object: JsonObject, path: string, shorthands: Record<string, string> = {}): GivenFields {
  const fields: compose.Field[] = [];
  const sources = new Map<string, string>();
  const others: [string, unknown][] = [];

  for (const [property, value] of Object.entries(object)) {
    const header = headerOf(ownValue(shorthands, property) ?? property, path + property);
    if (!header) others.push([property, value]);
    if (!header || value === null) continue;

    const rival = sources.get(header.key);
    if (rival) throw invalidProperties([rival, path + property], `Two properties set the field ${header.name}.`);
    sources.set(header.key, path + property);

    // Clients give an empty list for a field that they do not want, such as `cc: []`.
    if (Array.isArray(value) && value.length === 0) continue;
    const { data: writers, error } = z.array(FORMS[header.form]).safeParse(header.isAll ? value : [value]);
    if (error) throw invalidProperties([path + property], describeIssues(error));
    for (const write of writers) fields.push(write(header.name));
  }
  return { fields, sources, others: Object.fromEntries(others) };
}

function headerOf(property: string, path: string): HeaderProperty | undefined {
  try {
    return parseHeaderProperty(property);
  } catch (error) {
    throw error instanceof MethodError ? invalidProperties([path], error.message) : error;
  }
}

function form<Value>(schema: z.ZodType<Value>, write: (name: string, value: Value) => compose.Field) {
  return schema.transform((value) => (name: string) => write(name, value));
}
