/** The pieces that the settings and the console are made of. */
import { Link, Navigate } from '@tanstack/react-router';
import { type ComponentType, type ReactNode, useLayoutEffect, useRef } from 'react';
import { useTitle } from './use-title.ts';

interface PageProps {
  title: string;
  to: '/settings/$section' | '/console/$section';
  tabs: Record<string, [title: string, content: ComponentType]>;
  section: string;
}

export function Page({ title, to, tabs, section }: PageProps) {
  const [name = title, Content] = Object.entries(tabs).find(([key]) => key === section)?.[1] ?? [];
  useTitle(name);
  if (!Content) return <Navigate to={to} params={{ section: Object.keys(tabs)[0] ?? '' }} replace />;
  return (
    <div className="pane page">
      <h1>{title}</h1>
      <nav className="tabs" aria-label={title}>
        {Object.entries(tabs).map(([key, [label]]) => (
          <Link key={key} to={to} params={{ section: key }}>
            {label}
          </Link>
        ))}
      </nav>
      <div key={section} className="scroller">
        <Content />
      </div>
    </div>
  );
}

export function Section({
  title,
  hint,
  isFull,
  children,
}: {
  title: string;
  hint?: string;
  isFull?: boolean;
  children: ReactNode;
}) {
  return (
    <section className={isFull ? 'section full' : 'section'}>
      <div className="section-head">
        <h2>{title}</h2>
        {hint && <p>{hint}</p>}
      </div>
      <div className="section-body">{children}</div>
    </section>
  );
}

/** A heading in brackets is for screen readers only. */
export function Table({ label, columns, children }: { label: string; columns: string[]; children: ReactNode }) {
  const body = useRef<HTMLTableSectionElement>(null);
  // On a phone each cell shows its own heading.
  useLayoutEffect(() => {
    for (const cell of body.current?.querySelectorAll('td') ?? []) {
      const column = columns[cell.cellIndex];
      if (!column?.startsWith('(')) cell.dataset.column = column;
    }
  });
  return (
    <div className="table-box" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>
                {column.startsWith('(') ? <span className="visually-hidden">{column.slice(1, -1)}</span> : column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody ref={body}>{children}</tbody>
      </table>
    </div>
  );
}
