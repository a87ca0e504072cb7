/** A line that tells what has just happened, and may offer to undo it. */
import { X } from 'lucide-react';
import { create } from 'zustand';
import { messageOf } from '../server/http.ts';
import { IconButton } from './icon-button.tsx';

interface Notice {
  text: string;
  undo?: () => unknown;
}

const useToast = create<{ notice?: Notice }>(() => ({}));
let timer: number | undefined;

export function toast(text: string, undo?: () => unknown, seconds = 10): void {
  useToast.setState({ notice: { text, undo } });
  clearTimeout(timer);
  timer = window.setTimeout(dismiss, seconds * 1000);
}

/** For work that nothing waits on: a failure is shown, and not lost. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => toast(messageOf(error)));
}

export function undoLast(): void {
  const undo = useToast.getState().notice?.undo;
  if (!undo) return;
  dismiss();
  undo();
}

export function Toast() {
  const { notice } = useToast();
  return (
    <div role="status" className="toast-area">
      {notice && (
        <div className="toast">
          <span>{notice.text}</span>
          {notice.undo && (
            <button className="toast-undo" onClick={undoLast}>
              Undo
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}

function dismiss(): void {
  useToast.setState({ notice: undefined });
}
