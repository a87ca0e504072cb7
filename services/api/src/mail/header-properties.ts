/** The properties `headers` and `header:{name}[:as{form}][:all]` of an email or a part (RFC 8621 §4.1.2, §4.1.3). */
import { asAddresses, asDate, asGroupedAddresses, asMessageIds, asText, asUrls, type Part } from '@postern/mime';
import { MethodError } from '../jmap/errors.ts';
import { ownValue } from '../jmap/values.ts';

const ADDRESS_FIELDS = ['from', 'sender', 'reply-to', 'to', 'cc', 'bcc'].flatMap((name) => [name, `resent-${name}`]);
const LIST_FIELDS = ['help', 'unsubscribe', 'subscribe', 'post', 'owner', 'archive'].map((name) => `list-${name}`);

/** Each form, and the standard fields that it suits. */
const FORMS: Record<string, { parse: (raw: string) => unknown; fields: string[] }> = {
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

  const [, name, formName = 'Raw', all] = /^header:([!-9;-~]{1,998})(?::as(\w+))?(:all)?$/.exec(property) ?? [];
  const form = ownValue(FORMS, formName);
  if (name === undefined || !form) return undefined;
  const key = name.toLowerCase();
  if (formName !== 'Raw' && STANDARD_FIELDS.has(key) && !form.fields.includes(key)) {
    throw new MethodError('invalidArguments', `The field ${name} cannot be read as ${formName}.`);
  }

  return ({ headers }) => {
    const fields = headers.filter((header) => header.key === key);
    if (all) return fields.map(({ value }) => form.parse(value));
    const last = fields.at(-1);
    return last ? form.parse(last.value) : null;
  };
}
