import { decodeText, leaves, type Part } from '@postern/mime';

export interface BodyText {
  text: string;
  isHtml: boolean;
}

const MAX_PARTS = 4;
const MAX_PART_BYTES = 32_768;

/** The opening of a message's first few texts: all that judging reads, so that its cost has a bound. */
export function bodyTexts(message: Part, type = 'text/'): BodyText[] {
  const parts = leaves(message).filter((part) => part.type.startsWith(type));
  return parts.slice(0, MAX_PARTS).map((part) => ({
    text: decodeText(part, MAX_PART_BYTES).text,
    isHtml: part.type === 'text/html',
  }));
}
