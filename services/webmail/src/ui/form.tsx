import { type ComponentProps, type ReactNode, type SubmitEvent, useId, useState } from 'react';
import { messageOf } from '../server/http.ts';

export interface Values {
  text: (name: string) => string;
  isOn: (name: string) => boolean;
  reset: () => void;
}

interface FormProps {
  /** The words on the submit button. */
  action: string;
  /** If it rejects, the form shows why and keeps what was typed. */
  onSubmit: (values: Values) => Promise<unknown>;
  onCancel?: () => void;
  isDangerous?: boolean;
  /** More buttons, beside the submit button. */
  extra?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Form({ action, onSubmit, onCancel, isDangerous, extra, className = '', children }: FormProps) {
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    event.stopPropagation();
    if (isBusy) return;
    setBusy(true);
    setFailure(undefined);
    void onSubmit(valuesOf(event.currentTarget))
      .catch((error: unknown) => setFailure(messageOf(error)))
      .finally(() => setBusy(false));
  }

  return (
    <form className={`form ${className}`} onSubmit={submit} aria-busy={isBusy}>
      {children}
      {failure && (
        <p className="form-error" role="alert">
          {failure}
        </p>
      )}
      <div className="form-actions">
        <button className={isDangerous ? 'button danger' : 'button primary'} aria-disabled={isBusy}>
          {action}
        </button>
        {extra}
        {onCancel && (
          <button type="button" className="button" onClick={onCancel}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}

export function Field({ label, hint, ...input }: { label: string; hint?: string } & ComponentProps<'input'>) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} aria-describedby={hint && `${id}-hint`} {...input} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function NewPassword({ label, name }: { label: string; name: string }) {
  const hint = 'At least 10 characters.';
  return (
    <Field label={label} name={name} type="password" autoComplete="new-password" minLength={10} hint={hint} required />
  );
}

export function TextArea({ label, ...area }: { label: string } & ComponentProps<'textarea'>) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea id={id} rows={4} {...area} />
    </div>
  );
}

export function Check({ label, ...input }: { label: string } & ComponentProps<'input'>) {
  return (
    <label className="check">
      <input type="checkbox" {...input} />
      {label}
    </label>
  );
}

function valuesOf(form: HTMLFormElement): Values {
  const data = new FormData(form);
  const text = (name: string) => {
    const value = data.get(name);
    return typeof value === 'string' ? value : '';
  };
  return { text, isOn: (name) => data.has(name), reset: () => form.reset() };
}
