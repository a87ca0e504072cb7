/** The properties `headers` and `header:{name}[:as{form}][:all]` of an email or a part (RFC 8621 §4.1.2, §4.1.3). */
import { asAddresses, asDate, asGroupedAddresses, asMessageIds, asText, asUrls, type Part } from '@postern/mime';
import { MethodError } from '../jmap/errors.ts';

const ADDRESS_FIELDS = ['from', 'sender', 'reply-to', 'to', 'cc', 'bcc'].flatMap((name) => [name, `resent-${name}`]);
const LIST_FIELDS = ['help', 'unsubscribe', 'subscribe', 'post', 'owner', 'archive'].map((name) => `list-${name}`);

const FORM_NAMES = ['Raw', 'Text', 'Addresses', 'GroupedAddresses', 'MessageIds', 'Date', 'URLs'] as const;
export type FormName = (typeof FORM_NAMES)[number];

export interface HeaderProperty {
  /** The field's name as the client wrote it, and in lower case. */
  name: string;
  key: string;
  form: FormName;
  isAll: boolean;
}

/** Each form, and the standard fields that it suits. */
const FORMS: Record<FormName, { parse: (raw: string) => unknown; fields: string[] }> = {
  Raw: { parse: (raw) => raw, fields: ['received', 'return-path'] },
  Text: { parse: asText, fields: ['subject', 'comments', 'keywords'] },
  Addresses: { parse: asAddresses, fields: ADDRESS_FIELDS },
  GroupedAddresses: { parse: asGroupedAddresses, fields: ADDRESS_FIELDS },
  MessageIds: { parse: asMessageIds, fields: ['message-id', 'in-reply-to', 'references', 'resent-message-id'] },
  Date: { parse: asDate, fields: ['date', 'resent-date'] },
  URLs: { parse: asUrls, fields: LIST_FIELDS },
};

/** The fields of RFC 5322 and RFC 2369. Any other can be read in every form. */
const STANDARD_FIELDS = new Set(Object.values(FORMS).flatMap(({ fields }) => fields));

/** How to read a property that is about header fields. Undefined for any other. */
export function headerReaderOf(property: string): ((part: Part) => unknown) | undefined {
  if (property === 'headers') return ({ headers }) => headers.map(({ name, value }) => ({ name, value }));
  const wanted = parseHeaderProperty(property);
  if (!wanted) return undefined;
  const { parse } = FORMS[wanted.form];

  return ({ headers }) => {
    const fields = headers.filter(({ key }) => key === wanted.key);
    if (wanted.isAll) return fields.map(({ value }) => parse(value));
    const last = fields.at(-1);
    return last ? parse(last.value) : null;
  };
}

/** Undefined if the property names no single field. A form that does not suit the field is refused. */
export function parseHeaderProperty(property: string): HeaderProperty | undefined {
  const [, name, formName = 'Raw', all] = /^header:([!-9;-~]{1,998})(?::as(\w+))?(:all)?$/.exec(property) ?? [];
  const form = FORM_NAMES.find((each) => each === formName);
  if (name === undefined || !form) return undefined;
  const key = name.toLowerCase();
  if (form !== 'Raw' && STANDARD_FIELDS.has(key) && !FORMS[form].fields.includes(key)) {
    throw new MethodError('invalidArguments', `The field ${name} cannot have the form ${form}.`);
  }
  return { name, key, form, isAll: all !== undefined };
}
