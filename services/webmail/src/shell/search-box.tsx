import { useLocation, useNavigate } from '@tanstack/react-router';
import { Search, SlidersHorizontal } from 'lucide-react';
import { type SubmitEvent, useEffect, useRef, useState } from 'react';
import { Menu, MenuItem } from '../ui/menu.tsx';
import { useShortcuts } from '../ui/use-shortcuts.ts';

const OPERATORS = {
  'from:': 'Sender',
  'to:': 'Recipient',
  'subject:': 'Words in the subject',
  'has:attachment ': 'With a file',
  'is:unread ': 'Not yet read',
  'label:': 'With a label',
  'filename:': 'Name of a file',
  'newer_than:7d ': 'The last week',
  'larger:5M ': 'Large messages',
};

export function SearchBox() {
  const navigate = useNavigate();
  const searched = useLocation({ select: ({ pathname, search }) => (pathname.startsWith('/mail/') && search.q) || '' });
  const [text, setText] = useState(searched);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => setText(searched), [searched]);
  useShortcuts({ '/': () => input.current?.select() });

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    input.current?.blur();
    const q = text.trim();
    const params = { view: q ? 'search' : 'inbox', threadId: undefined };
    void navigate({ to: '/mail/$view/{-$threadId}', params, search: q ? { q } : {} });
  }

  function insert(operator: string): void {
    setText(`${text.trim()} ${operator}`.trimStart());
    input.current?.focus();
  }

  return (
    <form className="search-box" role="search" onSubmit={submit}>
      <Search size={18} />
      <input
        ref={input}
        type="search"
        aria-label="Search mail"
        placeholder="Search mail"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Menu label="Search operators" face={<SlidersHorizontal size={18} />}>
        {Object.entries(OPERATORS).map(([operator, meaning]) => (
          <MenuItem key={operator} onSelect={() => insert(operator)}>
            {meaning} <code className="menu-aside">{operator}</code>
          </MenuItem>
        ))}
      </Menu>
    </form>
  );
}
