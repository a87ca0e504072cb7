/** Modal dialogs. One is open at a time, and any code can open it. */
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { create } from 'zustand';
import { Form, type Values } from './form.tsx';
import { IconButton } from './icon-button.tsx';

interface Shown {
  title: string;
  content: ReactNode;
  isWide?: boolean;
}

interface Question {
  title: string;
  action: string;
  isDangerous?: boolean;
  content?: ReactNode;
  /** The dialog closes once this resolves, unless it has opened another. */
  onSubmit: (values: Values) => Promise<unknown>;
}

const useDialog = create<{ shown?: Shown; serial: number }>(() => ({ serial: 0 }));

export function showDialog(shown: Shown): void {
  useDialog.setState(({ serial }) => ({ shown, serial: serial + 1 }));
}

export function closeDialog(): void {
  document.querySelector('dialog')?.close();
  useDialog.setState({ shown: undefined });
}

export function ask({ title, content, onSubmit, ...button }: Question): void {
  async function submit(values: Values): Promise<void> {
    const { serial } = useDialog.getState();
    await onSubmit(values);
    if (useDialog.getState().serial === serial) closeDialog();
  }
  showDialog({
    title,
    content: (
      <Form {...button} onSubmit={submit} onCancel={closeDialog}>
        {content}
      </Form>
    ),
  });
}

export function Dialogs() {
  const { shown, serial } = useDialog();
  return shown && <Dialog key={serial} {...shown} />;
}

function Dialog({ title, content, isWide }: Shown) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector('input')?.focus();
  }, []);
  return (
    <dialog ref={dialog} className={isWide ? 'dialog wide' : 'dialog'} aria-label={title} onCancel={closeDialog}>
      <div className="dialog-head">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={closeDialog} />
      </div>
      {content}
    </dialog>
  );
}
