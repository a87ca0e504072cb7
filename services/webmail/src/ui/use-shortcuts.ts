import { useEffect, useEffectEvent } from 'react';
import { usePreferences } from './preferences.ts';

const PREFIXES = new Set(['g', '*']);
const PREFIX_MS = 1500;

/** Binds keys, named by what they type ("e", "#", "I") or as a pair ("g i"), while the user is not typing. */
export function useShortcuts(bindings: Record<string, (() => unknown) | undefined>): void {
  const bindingOf = useEffectEvent((keys: string) => bindings[keys]);
  useEffect(() => {
    let prefix = { key: '', at: 0 };
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key === 'Shift' || !isCommand(event)) return;
      const keys = prefix.key && event.timeStamp - prefix.at < PREFIX_MS ? `${prefix.key} ${event.key}` : event.key;
      prefix = { key: PREFIXES.has(keys) ? keys : '', at: event.timeStamp };
      const binding = bindingOf(keys);
      if (!binding) return;
      event.preventDefault();
      binding();
    }
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);
}

function isCommand({ target, ctrlKey, metaKey, altKey, defaultPrevented }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || defaultPrevented || !usePreferences.getState().hasShortcuts) return false;
  const elsewhere = 'input:not([type=checkbox]), textarea, select, dialog, [popover], [role=dialog]';
  return !(target instanceof Element && target.closest(elsewhere));
}
