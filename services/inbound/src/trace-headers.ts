/** What we put in front of a message (RFC 5321 section 4.4). All recipients share it, so it names none. */
import { isIPv6 } from 'node:net';
import { formatDate } from '@postern/mime';
import type { Envelope } from '@postern/queue';
import type { SplitMessage } from '@postern/senderauth';
import type { Client } from '@postern/smtp';

interface Arrival {
  hostname: string;
  client: Client;
  envelope: Envelope;
  /** The Authentication-Results field. */
  results: string;
  message: SplitMessage;
}

const TELLING_FIELDS = new Set(['from', 'to', 'subject', 'date', 'message-id', 'content-type']);

export function traceHeaders(arrival: Arrival): Buffer {
  const { envelope, results, message } = arrival;
  return Buffer.from(`Return-Path: <${envelope.from}>\r\n${results}${received(arrival)}${separator(message)}`);
}

function received({ hostname, client, envelope }: Arrival): string {
  const literal = isIPv6(client.ip) ? `[IPv6:${client.ip}]` : `[${client.ip}]`;
  const tls = client.tls ? `\r\n\t(using ${client.tls.version} with cipher ${client.tls.cipher})` : '';
  return (
    `Received: from ${safeHelo(client.helo)} (${literal})${tls}\r\n` +
    `\tby ${hostname} (Postern) with ${client.protocol} id ${envelope.queueId};\r\n` +
    `\t${formatDate(envelope.receivedAt)}\r\n`
  );
}

/** Without what could open a comment or begin the date. */
function safeHelo(helo: string): string {
  return /^\[(ipv6:)?[\da-f.:]+\]$/.test(helo) ? helo : helo.replaceAll(/[^\w.-]/g, '_');
}

/** Keeps a first line that is no header field from being read as the end of our Received. */
function separator({ fields }: SplitMessage): string {
  if (fields[0]?.name !== '') return '';
  // A real header under a stray line, such as that of an mbox file, stays a header. Other text is the body.
  const hasHeader = fields.some(({ name }) => TELLING_FIELDS.has(name));
  return hasHeader ? 'X-Postern-Stray-Lines:\r\n' : '\r\n';
}
