import { useEffect, useLayoutEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import { toast } from '../ui/toast.tsx';
import { useLoad } from '../ui/use-load.ts';
import { beginLetter } from './begin-letter.ts';
import { Composer } from './composer.tsx';
import { closeComposer, type Origin, useComposers } from './composers.ts';

export default function ComposerDock() {
  const { open, foot } = useComposers();
  const [dock, setDock] = useState<HTMLElement | null>(null);
  return (
    <div ref={setDock} className="dock">
      {open.map(({ key, origin, threadId }) => (
        <Opening key={key} id={key} origin={origin} place={foot && foot.threadId === threadId ? foot.element : dock} />
      ))}
    </div>
  );
}

/** The composer has an element of its own that is moved, since mounting it again would end its uploads. */
function Opening({ id, origin, place }: { id: number; origin: Origin; place: HTMLElement | null }) {
  const { value, failure } = useLoad(() => beginLetter(origin));
  const [holder] = useState(() => Object.assign(document.createElement('div'), { className: 'composer-holder' }));
  useLayoutEffect(() => {
    place?.append(holder);
    return () => holder.remove();
  }, [place, holder]);
  useEffect(() => {
    holder.firstElementChild?.scrollIntoView({ block: 'nearest' });
  }, [holder, value]);
  useEffect(() => {
    if (!failure) return;
    toast(failure);
    closeComposer(id);
  }, [failure, id]);
  return value && createPortal(<Composer id={id} beginning={value} />, holder);
}
