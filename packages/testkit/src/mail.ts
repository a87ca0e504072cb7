import { randomUUID } from 'node:crypto';

export interface Mail {
  from?: string;
  to?: string;
  subject?: string;
  /** Without angle brackets; null for none. By default a new one. */
  messageId?: string | null;
  references?: string[];
  headers?: Record<string, string>;
  body?: string;
}

/** A small, valid message with CRLF line ends. */
export function mail({
  from = 'sender@far.test',
  to = 'someone@example.test',
  subject = 'Hello',
  ...rest
}: Mail = {}): string {
  const { messageId = `${randomUUID()}@far.test`, references = [], headers, body = 'Hello there.' } = rest;
  const fields = {
    From: from,
    To: to,
    Subject: subject,
    Date: 'Tue, 05 Mar 2024 09:00:00 +0000',
    ...(messageId !== null && { 'Message-ID': `<${messageId}>` }),
    ...(references.length > 0 && { References: references.map((id) => `<${id}>`).join(' ') }),
    ...headers,
  };
  const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}`);
  return [...lines, '', body.replace(/\r?\n/g, '\r\n'), ''].join('\r\n');
}
