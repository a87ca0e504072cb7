/** What a screen shows while it has nothing else: empty, loading or failed. */
import { CloudAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Load } from './use-load.ts';

export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon size={28} />
      </span>
      <p className="empty-title">{title}</p>
      {children}
    </div>
  );
}

export function Loading() {
  return <div className="loading" role="status" aria-label="Loading" />;
}

export function Failure({ message, retry }: { message: string; retry: () => unknown }) {
  return (
    <Empty icon={CloudAlert} title="That did not work">
      <p role="alert">{message}</p>
      <button className="button" onClick={() => void retry()}>
        Try again
      </button>
    </Empty>
  );
}

export function Loaded<T>({ load, children }: { load: Load<T>; children: (value: T) => ReactNode }) {
  if (load.failure) return <Failure message={load.failure} retry={load.reload} />;
  return load.value === undefined ? <Loading /> : children(load.value);
}
