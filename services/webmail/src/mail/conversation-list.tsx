import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useRef, useSyncExternalStore } from 'react';
import { ConversationRow } from './conversation-row.tsx';
import { refresh } from './refresh.ts';
import { useMail } from './store.ts';
import type { View } from './views.ts';

/** The width and the heights agree with styles/list.css. */
const NARROW = matchMedia('(max-width: 760px)');
const ROW_HEIGHT = { wide: 44, narrow: 84 };

/** Only the rows on the screen exist, however long the list. */
export function ConversationList({ view, isCovered }: { view: View; isCovered: boolean }) {
  const rows = useMail((state) => state.rows) ?? [];
  const current = Math.min(
    useMail((state) => state.current),
    rows.length - 1,
  );
  const height = useSyncExternalStore(onResize, () => (NARROW.matches ? ROW_HEIGHT.narrow : ROW_HEIGHT.wide));
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: useCallback(() => height, [height]),
    overscan: 8,
  });
  const items = virtualizer.getVirtualItems();
  const [first, last] = [items[0]?.index ?? 0, items.at(-1)?.index ?? 0];

  useEffect(() => virtualizer.measure(), [virtualizer, height]);
  useEffect(() => {
    useMail.setState({ visible: { first, last } });
    refresh();
  }, [first, last, rows.length]);
  useEffect(() => virtualizer.scrollToIndex(current), [virtualizer, current]);
  // Focus follows the keyboard's row, so that Enter opens it and a screen reader speaks it.
  const currentId = rows[current]?.threadId;
  useEffect(() => {
    const { activeElement, body } = document;
    const isFree = activeElement === body || activeElement?.closest('.row-link, .sidebar, .tabs');
    if (!isCovered && isFree)
      scroller.current?.querySelector<HTMLElement>('.current .row-link')?.focus({ preventScroll: true });
  }, [currentId, isCovered]);

  return (
    <div ref={scroller} className="scroller">
      <ul className="rows" aria-label="Conversations" style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index, start }) => (
          <li
            key={rows[index]?.emailId ?? index}
            aria-posinset={index + 1}
            aria-setsize={rows.length}
            style={{ top: start }}
          >
            <ConversationRow row={rows[index]} index={index} isCurrent={index === current} viewName={view.name} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function onResize(listener: () => void): () => void {
  NARROW.addEventListener('change', listener);
  return () => NARROW.removeEventListener('change', listener);
}
