/** ENVELOPE (RFC 9051 §7.5.2). Nothing is decoded: fields are given as they were written, unfolded. */
import { lastHeader, type Part, type WrittenAddress, writtenAddresses } from '@postern/mime';
import { nstring, utf8 } from '../syntax/strings.ts';

const GROUP_END = '(NIL NIL NIL NIL)';

export function formatEnvelope(message: Part): string {
  const text = (key: string) => nstring(writtenField(message, key));
  const from = formatAddresses(message, 'from');
  const authors = [from, formatAddresses(message, 'sender') ?? from, formatAddresses(message, 'reply-to') ?? from];
  const recipients = ['to', 'cc', 'bcc'].map((key) => formatAddresses(message, key));
  const addresses = [...authors, ...recipients].map((list) => list ?? 'NIL').join(' ');
  return `(${text('date')} ${text('subject')} ${addresses} ${text('in-reply-to')} ${text('message-id')})`;
}

/** The bytes of a field's value, without its folding and the white space before it. */
export function writtenField({ raw, headers }: Part, key: string): string | undefined {
  const header = lastHeader(headers, key);
  const field = header && raw.toString('latin1', header.start, header.end);
  return field?.replace(/[\r\n\0]+/g, '').replace(/^[^:]*:[ \t]*/, '');
}

export function splitAddress(email: string): [mailbox: string, host: string] {
  const at = email.includes('@') ? email.lastIndexOf('@') : email.length;
  const mailbox = email.slice(0, at);
  return [/^".*"$/s.test(mailbox) ? mailbox.slice(1, -1).replace(/\\(.)/gs, '$1') : mailbox, email.slice(at + 1)];
}

function formatAddresses({ headers }: Part, key: string): string | undefined {
  const header = lastHeader(headers, key);
  const groups = header ? writtenAddresses(header.value) : [];
  const list = groups.map(({ name, addresses }) => {
    const members = addresses.map(formatAddress).join('');
    return name === null ? members : `(NIL NIL ${nstring(utf8(name))} NIL)${members}${GROUP_END}`;
  });
  return list.length > 0 ? `(${list.join('')})` : undefined;
}

/** A missing host is an empty string, since NIL would open a group. */
function formatAddress({ name, route, email }: WrittenAddress): string {
  return `(${[name, route, ...splitAddress(email)].map((text) => nstring(text && utf8(text))).join(' ')})`;
}
