/** The offer to tick every conversation of a list, once all that are loaded are ticked. */
import { useState } from 'react';
import { PER_CALL } from '../server/jmap.ts';
import { counted } from '../ui/format.ts';
import { attempt, toast } from '../ui/toast.tsx';
import { loadEmails } from './load-emails.ts';
import { queryPage } from './load-page.ts';
import { inOrder } from './refresh.ts';
import { useMail } from './store.ts';
import type { View } from './views.ts';

/** The browser holds what is selected, so that an action on it can be undone. */
const MOST_SELECTED = 100_000;

export function SelectEverything({ view }: { view: View }) {
  const size = useMail((state) => state.selected.size);
  const count = useMail((state) => state.rows?.length ?? 0);
  const isOpenEnded = useMail((state) => state.isOpenEnded);
  const isOffered = useMail(({ rows = [], selected, visible }) =>
    rows.slice(visible.first, visible.last + 1).every((row) => row && selected.has(row.threadId)),
  );
  const [progress, setProgress] = useState<number>();
  if (size === 0 || size >= Math.min(count, MOST_SELECTED) || !isOffered) return null;

  function select(): void {
    setProgress(0);
    attempt(inOrder(() => selectEverything(view, setProgress)).finally(() => setProgress(undefined)));
  }

  return (
    <p className="banner centred" role="status">
      {progress === undefined ? (
        <>
          {counted(size, 'conversation')} selected.
          <button className="link" onClick={select}>
            Select all {isOpenEnded ? '' : count.toLocaleString()} in {view.title}
          </button>
        </>
      ) : (
        `Selecting… ${progress.toLocaleString()}`
      )}
    </p>
  );
}

/** Gives up if the user changes the selection or leaves the list. */
async function selectEverything({ filter }: View, onProgress: (count: number) => void): Promise<void> {
  const before = useMail.getState();
  const [threads, emails, selected] = [new Map(before.threads), new Map(before.emails), new Set<string>()];
  for (let position = 0; position < MOST_SELECTED; position += PER_CALL) {
    const page = await queryPage({ filter }, { position, limit: PER_CALL });
    for (const email of await loadEmails(page.threads.flatMap(({ emailIds }) => emailIds))) emails.set(email.id, email);
    for (const { id, emailIds } of page.threads) {
      threads.set(id, emailIds);
      selected.add(id);
    }
    if (useMail.getState().selected !== before.selected) return;
    if (page.rows.length < PER_CALL) break;
    onProgress(selected.size);
  }
  useMail.setState({ threads, emails, selected });
  if (selected.size >= MOST_SELECTED) toast(`The newest ${counted(selected.size, 'conversation')} are selected.`);
}
