/** A template for XML in which every value is text. */
export function xml(pieces: TemplateStringsArray, ...values: (string | number)[]): string {
  const escaped = values.map((value) => String(value).replace(/[<>&"']/g, (sign) => `&#${sign.charCodeAt(0)};`));
  return `<?xml version="1.0" encoding="UTF-8"?>${String.raw({ raw: pieces }, ...escaped)}\n`;
}
