import { useState } from 'react';
import type { Address, Identity } from '../server/types.ts';
import { nameAndAddress } from '../ui/format.ts';
import { senderOf } from './begin-letter.ts';
import type { Letter } from './letter.ts';
import { RecipientField } from './recipient-field.tsx';
import { signedAs } from './signature.ts';

interface Props {
  letter: Letter;
  identities: Identity[];
  edit: (changes: Partial<Letter>) => void;
  rewrite: (changes: Partial<Letter>) => void;
}

export function HeaderFields({ letter, identities, edit, rewrite }: Props) {
  const [asked, setAsked] = useState({ cc: false, bcc: false });
  const showsCc = asked.cc || letter.cc.length > 0;
  const showsBcc = asked.bcc || letter.bcc.length > 0;
  /** A field that is emptied stays, or the keys that follow would be taken for shortcuts. */
  const editCopies = (field: 'cc' | 'bcc') => (addresses: Address[]) => {
    setAsked({ ...asked, [field]: true });
    edit({ [field]: addresses });
  };
  function sendAs(identity: Identity | undefined): void {
    if (!identity) return;
    const [from, html] = [senderOf(identity), signedAs(identity, identities, letter.html)];
    if (html === letter.html) edit({ from });
    else rewrite({ from, html });
  }
  const senders = identities.map(senderOf);
  const chosen = senders.findIndex((sender) => nameAndAddress(sender) === nameAndAddress(letter.from));
  return (
    <div className="header-fields">
      {senders.length > 1 && (
        <label className="header-field">
          <span>From</span>
          <select value={chosen} onChange={({ target }) => sendAs(identities[Number(target.value)])}>
            {chosen < 0 && <option value={-1}>{nameAndAddress(letter.from)}</option>}
            {senders.map((sender, index) => (
              <option key={index} value={index}>
                {nameAndAddress(sender)}
              </option>
            ))}
          </select>
        </label>
      )}
      <RecipientField
        label="To"
        addresses={letter.to}
        takesFocus={letter.to.length === 0}
        onChange={(to) => edit({ to })}
      >
        {!showsCc && (
          <button className="link" aria-label="Add Cc" onClick={() => setAsked({ ...asked, cc: true })}>
            Cc
          </button>
        )}
        {!showsBcc && (
          <button className="link" aria-label="Add Bcc" onClick={() => setAsked({ ...asked, bcc: true })}>
            Bcc
          </button>
        )}
      </RecipientField>
      {showsCc && <RecipientField label="Cc" addresses={letter.cc} takesFocus={asked.cc} onChange={editCopies('cc')} />}
      {showsBcc && (
        <RecipientField label="Bcc" addresses={letter.bcc} takesFocus={asked.bcc} onChange={editCopies('bcc')} />
      )}
      <div className="header-field">
        <input
          aria-label="Subject"
          placeholder="Subject"
          maxLength={900}
          value={letter.subject}
          onChange={({ target }) => edit({ subject: target.value })}
        />
      </div>
    </div>
  );
}
