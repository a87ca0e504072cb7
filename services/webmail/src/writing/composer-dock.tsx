import { useEffect } from 'react';
import { toast } from '../ui/toast.tsx';
import { useLoad } from '../ui/use-load.ts';
import { beginLetter } from './begin-letter.ts';
import { Composer } from './composer.tsx';
import { closeComposer, type Origin, useComposers } from './composers.ts';

export default function ComposerDock() {
  const open = useComposers((state) => state.open);
  return (
    <div className="dock">
      {open.map(({ key, origin }) => (
        <Opening key={key} id={key} origin={origin} />
      ))}
    </div>
  );
}

function Opening({ id, origin }: { id: number; origin: Origin }) {
  const { value, failure } = useLoad(() => beginLetter(origin));
  useEffect(() => {
    if (!failure) return;
    toast(failure);
    closeComposer(id);
  }, [failure, id]);
  return value && <Composer id={id} beginning={value} />;
}
