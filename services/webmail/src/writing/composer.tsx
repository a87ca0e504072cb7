import { ChevronUp, Maximize2, Minimize2, Minus, Paperclip, Trash2, X } from 'lucide-react';
import { type DragEvent, type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { Fold } from '../reading/fold.tsx';
import { MessageFrame } from '../reading/message-frame.tsx';
import { messageOf } from '../server/http.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { toast } from '../ui/toast.tsx';
import type { Beginning } from './begin-letter.ts';
import { closeComposer, useComposers } from './composers.ts';
import { DraftKeeper } from './draft-keeper.ts';
import { Files, useUploads } from './files.tsx';
import { HeaderFields } from './header-fields.tsx';
import { isAddress } from './parse-addresses.ts';
import { RichText } from './rich-text.tsx';
import { RivalChoice } from './rival-choice.tsx';
import { SendButton } from './send-button.tsx';
import { submitDraft } from './submission.ts';

/** Outlives the component, so that nothing typed is lost while the user signs in again. */
const keepers = new Map<number, DraftKeeper>();

window.addEventListener('beforeunload', (event) => {
  const unsaved = useComposers
    .getState()
    .open.filter(({ key }) => keepers.get(key)?.store.getState().isSaved === false);
  if (unsaved.length > 0) event.preventDefault();
});

export function Composer({ id, beginning }: { id: number; beginning: Beginning }) {
  const [keeper] = useState(() => keepers.get(id) ?? new DraftKeeper(beginning.letter, beginning.draft));
  const { letter, draft, isSaved, failure, rival, edition } = useStore(keeper.store);
  const [isMinimised, setMinimised] = useState(false);
  const [isEnlarged, setEnlarged] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const [fault, setFault] = useState<string>();
  const uploads = useUploads(keeper, setFault);
  const picker = useRef<HTMLInputElement>(null);
  const title = letter.subject || 'New message';
  useEffect(() => void keepers.set(id, keeper), [id, keeper]);

  /** The window closes only if the work succeeds. */
  async function finish(work: () => Promise<unknown>): Promise<void> {
    if (isBusy) return;
    // An address that is still being typed is taken when its field is left.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    setBusy(true);
    setFault(undefined);
    try {
      await work();
      keepers.delete(id);
      closeComposer(id);
    } catch (error) {
      setFault(messageOf(error));
      setMinimised(false);
      setBusy(false);
    }
  }

  const send = (at?: Date) =>
    finish(async () => {
      const { from, to, cc, bcc } = keeper.store.getState().letter;
      const recipients = [...to, ...cc, ...bcc];
      const wrong = recipients.find((each) => !isAddress(each));
      const identity = beginning.identities.find(({ email }) => email === from.email);
      if (recipients.length === 0) throw new Error('Add at least one recipient.');
      if (wrong) throw new Error(`“${wrong.email}” is not a mail address.`);
      if (!identity) throw new Error(`You cannot send as ${from.email}.`);
      uploads.requireFinished();
      // Saving afresh dates the letter, and fails if it has been sent already.
      keeper.edit({ sentAt: at?.toISOString() });
      await submitDraft(await keeper.save(), identity, at);
    });
  const close = () =>
    finish(async () => {
      uploads.requireFinished();
      if (!keeper.store.getState().isSaved) await keeper.save();
    });
  const discard = () => finish(() => keeper.discard().then(() => toast('Draft discarded.', undefined, 4)));

  function onKeyDownCapture(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    void send();
  }

  function onKeyDown({ key, target }: KeyboardEvent): void {
    if (key === 'Escape' && !(target instanceof Element && target.closest('[popover]'))) void close();
  }

  function onDropCapture(event: DragEvent): void {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    uploads.add(event.dataTransfer.files);
  }

  return (
    <div
      role="dialog"
      aria-label={title}
      className={isMinimised ? 'composer minimised' : isEnlarged ? 'composer enlarged' : 'composer'}
      onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
      onPasteCapture={({ clipboardData }) =>
        clipboardData.types.includes('text/plain') || uploads.add(clipboardData.files)
      }
      {...{ onKeyDown, onKeyDownCapture, onDropCapture }}
    >
      <div className="composer-head">
        <h2>{title}</h2>
        <IconButton
          icon={isMinimised ? ChevronUp : Minus}
          label={isMinimised ? 'Restore' : 'Minimise'}
          onClick={() => setMinimised(!isMinimised)}
        />
        {!isMinimised && (
          <IconButton
            icon={isEnlarged ? Minimize2 : Maximize2}
            label={isEnlarged ? 'Exit full screen' : 'Full screen'}
            className="wide-only"
            onClick={() => setEnlarged(!isEnlarged)}
          />
        )}
        <IconButton icon={X} label="Save and close" onClick={() => void close()} />
      </div>
      {rival !== undefined && <RivalChoice rival={rival} keeper={keeper} />}
      <HeaderFields
        letter={letter}
        identities={beginning.identities}
        edit={(changes) => keeper.edit(changes)}
        rewrite={(changes) => keeper.rewrite(changes)}
      />
      <RichText
        key={edition}
        html={letter.html}
        takesFocus={beginning.letter.to.length > 0}
        onChange={(html) => keeper.edit({ html })}
      >
        {letter.quoteHtml && (
          <Fold>
            <button
              className="link"
              onClick={() =>
                keeper.edit({ quoteHtml: '', attachments: letter.attachments.filter((file) => !file.contentId) })
              }
            >
              Remove quoted text
            </button>
            <MessageFrame html={letter.quoteHtml} />
          </Fold>
        )}
      </RichText>
      <Files keeper={keeper} uploads={uploads.running} />
      {(fault ?? failure) && rival === undefined && (
        <p className="form-error" role="alert">
          {fault ?? `Not saved. ${failure}`}
        </p>
      )}
      <div className="composer-foot">
        <SendButton isBusy={isBusy} send={(at) => void send(at)} />
        <IconButton icon={Paperclip} label="Attach files" onClick={() => picker.current?.click()} />
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            uploads.add(target.files ?? []);
            target.value = '';
          }}
        />
        <span className="spacer" />
        <small>{isSaved && draft && 'Draft saved'}</small>
        <IconButton icon={Trash2} label="Discard draft" onClick={() => void discard()} />
      </div>
    </div>
  );
}
