import { Ellipsis } from 'lucide-react';

const LINK = /(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)\]'])/;

/** A message without HTML, with its links made live and the quotation at its end folded. */
export function PlainText({ text }: { text: string }) {
  const lines = text.trimEnd().split(/\r?\n/);
  const start = quoteStart(lines);
  return (
    <div className="plain-text" dir="auto">
      <Linked text={lines.slice(0, start).join('\n').trimEnd()} />
      {start < lines.length && (
        <details className="quote">
          <summary aria-label="Quoted text" title="Quoted text">
            <Ellipsis size={16} />
          </summary>
          <Linked text={lines.slice(start).join('\n').trim()} />
        </details>
      )}
    </div>
  );
}

/** Quotations between the writer's own lines are part of the answer, and stay. */
function quoteStart(lines: string[]): number {
  const lastOwn = lines.findLastIndex((line) => line.trim() !== '' && !line.startsWith('>'));
  const original = lines.findIndex((line) => /^-+ ?Original Message ?-+$/i.test(line));
  if (original > 0) return original;
  if (lastOwn === lines.length - 1) return lines.length;
  const start = lines[lastOwn]?.trimEnd().endsWith(':') ? lastOwn : lastOwn + 1;
  return start > 0 ? start : lines.length;
}

function Linked({ text }: { text: string }) {
  return text.split(LINK).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <a key={index} href={piece} target="_blank" rel="noopener noreferrer">
        {piece}
      </a>
    ),
  );
}
