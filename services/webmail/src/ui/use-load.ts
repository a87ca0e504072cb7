import { useCallback, useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from '../server/http.ts';

export interface Load<T> {
  /** The last value stays while a new one is on its way. */
  value?: T;
  failure?: string;
  reload: () => void;
}

/** Loads at first, whenever `key` changes, and, if `everyMs` is given, that long after each answer. */
export function useLoad<T>(load: () => Promise<T>, key: unknown = '', everyMs?: number): Load<T> {
  const [outcome, setOutcome] = useState<{ value?: T; failure?: string }>({});
  const [round, setRound] = useState(0);
  const reload = useCallback(() => setRound((count) => count + 1), []);
  const start = useEffectEvent(load);

  useEffect(() => {
    let isWanted = true;
    let timer: number | undefined;
    void start()
      .then(
        (value) => ({ value }),
        (error: unknown) => ({ failure: messageOf(error) }),
      )
      .then((result) => {
        if (!isWanted) return;
        setOutcome(result);
        if (everyMs) timer = window.setTimeout(reload, everyMs);
      });
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key, round, everyMs, reload]);

  return { ...outcome, reload };
}
