import { composeFromLink } from '../writing/composers.ts';
import { Fold } from './fold.tsx';
import { splitQuotes, splitTrail } from './split-quotes.ts';

const LINK =
  /(\b(?:https?:\/\/|www\.)[^\s<>"]{0,2000}[^\s<>".,;:!?)\]']|\b[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8})/;
const CONTROLS = /[^\P{Cc}\t\r\n]/gu;
const MAX_DEPTH = 6;
/** A longer quotation is folded wherever it stands. */
const MOST_QUOTED_LINES = 15;

/** A message without HTML, with its links made live and its quotations set off. */
export function PlainText({ text }: { text: string }) {
  const { own, trail } = splitTrail(text.replace(CONTROLS, ''));
  return (
    <div className="plain-text" dir="auto">
      <Passages text={own} depth={0} foldsLongQuotes />
      {trail && (
        <Fold>
          <Passages text={trail} depth={0} />
        </Fold>
      )}
    </div>
  );
}

function Passages({ text, depth, foldsLongQuotes }: { text: string; depth: number; foldsLongQuotes?: boolean }) {
  const passages = depth < MAX_DEPTH ? splitQuotes(text) : [{ text, isQuoted: false }];
  return passages.map((passage, index) => {
    if (!passage.isQuoted) return <Linked key={index} text={passage.text} />;
    const quotation = (
      <blockquote key={index}>
        <Passages text={passage.text} depth={depth + 1} />
      </blockquote>
    );
    const isLong = passages.length > 1 && passage.text.split('\n').length > MOST_QUOTED_LINES;
    return foldsLongQuotes && isLong ? <Fold key={index}>{quotation}</Fold> : quotation;
  });
}

function Linked({ text }: { text: string }) {
  return <p>{text.split(LINK).map((piece, index) => (index % 2 === 0 ? piece : <Link key={index} text={piece} />))}</p>;
}

function Link({ text }: { text: string }) {
  if (/^(https?:|www\.)/.test(text)) {
    return (
      <a href={text.replace(/^www\./, 'https://www.')} target="_blank" rel="noopener noreferrer">
        {text}
      </a>
    );
  }
  return (
    <a
      href={`mailto:${text}`}
      onClick={(event) => {
        event.preventDefault();
        composeFromLink(`mailto:${text}`);
      }}
    >
      {text}
    </a>
  );
}
