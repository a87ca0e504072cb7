import { exactDate } from './format.ts';

export interface Step {
  at: string;
  kind: string;
  detail?: string | null;
}

const TONES: Record<string, string> = {
  delivered: 'good',
  sent: 'good',
  deferred: 'warn',
  held: 'warn',
  parked: 'bad',
  refused: 'bad',
  bounced: 'bad',
  removed: 'bad',
};

/** The timeline of one message. */
export function Story({ from, about, steps }: { from: string | undefined; about: string; steps: Step[] }) {
  return (
    <article className="story">
      <h3>{from || 'No return address'}</h3>
      <small>{about}</small>
      <ol>
        {steps.map(({ at, kind, detail }, index) => (
          <li key={index}>
            <time dateTime={at}>{exactDate(at)}</time>
            <Status kind={kind} />
            <span>{detail}</span>
          </li>
        ))}
      </ol>
    </article>
  );
}

export function Status({ kind }: { kind: string }) {
  return <span className={`status ${TONES[kind] ?? ''}`}>{kind.charAt(0).toUpperCase() + kind.slice(1)}</span>;
}
