/** An SMTP reply with its enhanced status code (RFC 3463). */
export class Reply {
  readonly code: number;
  readonly status: string;
  /** The enhanced code, then the words. */
  readonly text: string;

  constructor(code: number, status: `${2 | 4 | 5}.${number}.${number}`, words: string) {
    this.code = code;
    this.status = status;
    this.text = `${status} ${words}`;
  }

  toString(): string {
    return `${this.code} ${this.text}`;
  }
}

/** RFC 5321 section 4.5.3.1.5 allows 512 bytes to a line. */
const MAX_TEXT_LENGTH = 500;

/** The wire form of a reply. Its words may quote the client, so only printable ASCII goes out. */
export function formatReply(code: number, lines: string[]): string {
  const formatted = lines.map((line, index) => {
    const separator = index < lines.length - 1 ? '-' : ' ';
    return `${code}${separator}${line.slice(0, MAX_TEXT_LENGTH).replaceAll(/[^ -~]/g, '?')}\r\n`;
  });
  return formatted.join('');
}
