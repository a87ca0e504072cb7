import { X } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { request, withQuery } from '../server/http.ts';
import type { Address } from '../server/types.ts';
import { Avatar } from '../ui/avatar.tsx';
import { nameOf } from '../ui/format.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { useLoad } from '../ui/use-load.ts';
import { isAddress, parseAddresses } from './parse-addresses.ts';

const SUGGESTIONS = 6;

interface Props {
  label: string;
  addresses: Address[];
  takesFocus: boolean;
  onChange: (addresses: Address[]) => void;
  children?: ReactNode;
}

/** Addresses as chips, completed from the people that the user writes to most. */
export function RecipientField({ label, addresses, takesFocus, onChange, children }: Props) {
  const id = useId();
  const [text, setText] = useState('');
  const [active, setActive] = useState(0);
  const { value: found } = useLoad(() => findContacts(text), text);
  const isNew = ({ email }: Address) => !addresses.some((each) => each.email.toLowerCase() === email.toLowerCase());
  // An answer to earlier typing must not be taken by Enter, nor a longer address in place of a whole one.
  const suggestions = found?.text === text ? found.contacts.filter(isNew).slice(0, SUGGESTIONS) : [];
  const chosen = /@.+\./.test(text) && active === 0 ? undefined : suggestions[active];

  function add(added: Address[]): void {
    setText('');
    setActive(0);
    if (added.length > 0) onChange([...addresses, ...added.filter(isNew)]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const step = { ArrowDown: 1, ArrowUp: suggestions.length - 1 }[key];
    if (key === 'Backspace' && !text && addresses.length > 0) return onChange(addresses.slice(0, -1));
    if (!text || event.nativeEvent.isComposing) return;
    if (step !== undefined && suggestions.length > 0) setActive((active + step) % suggestions.length);
    else if (key === 'Enter' || key === 'Tab') add(chosen ? [chosen] : parseAddresses(text));
    else if ((key === ',' || key === ';') && text.includes('@')) add(parseAddresses(text));
    else if (key === 'Escape') add([]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onPaste(event: ClipboardEvent): void {
    const pasted = parseAddresses(event.clipboardData.getData('text'));
    if (text || !pasted.some(isAddress)) return;
    event.preventDefault();
    add(pasted);
  }

  return (
    <div className="header-field">
      <label htmlFor={id}>{label}</label>
      <div className="recipients">
        {addresses.map((address, index) => (
          <span key={index} className={isAddress(address) ? 'recipient' : 'recipient wrong'} title={address.email}>
            <bdi>{nameOf(address)}</bdi>
            <IconButton
              icon={X}
              label={`Remove ${address.email}`}
              tabIndex={-1}
              onClick={() => onChange(addresses.toSpliced(index, 1))}
            />
          </span>
        ))}
        <input
          id={id}
          role="combobox"
          aria-expanded={suggestions.length > 0}
          aria-controls={`${id}-list`}
          aria-activedescendant={chosen && `${id}-${active}`}
          autoComplete="off"
          autoCapitalize="none"
          inputMode="email"
          autoFocus={takesFocus}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            setActive(0);
          }}
          onBlur={() => add(parseAddresses(text))}
          {...{ onKeyDown, onPaste }}
        />
      </div>
      {children}
      <ul
        id={`${id}-list`}
        role="listbox"
        aria-label="Suggestions"
        className="suggestions"
        hidden={suggestions.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {suggestions.map((contact, index) => (
          <li
            key={contact.email}
            id={`${id}-${index}`}
            role="option"
            aria-selected={contact === chosen}
            onClick={() => add([contact])}
          >
            <Avatar of={contact} />
            <span>
              {nameOf(contact)} {contact.name && <small>{contact.email}</small>}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}

async function findContacts(text: string): Promise<{ text: string; contacts: Address[] }> {
  if (!text.trim()) return { text, contacts: [] };
  const { contacts } = await request<{ contacts: Address[] }>('GET', withQuery('/v1/contacts', { q: text.trim() }));
  return { text, contacts: contacts.map(({ name, email }) => ({ name: name || null, email })) };
}
