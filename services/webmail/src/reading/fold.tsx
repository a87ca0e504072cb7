import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';

export function Fold({ children }: { children: ReactNode }) {
  return (
    <details className="quote">
      <summary aria-label="Quoted text" title="Quoted text">
        <Ellipsis size={16} />
      </summary>
      {children}
    </details>
  );
}
