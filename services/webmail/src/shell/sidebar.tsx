import { Link, useParams } from '@tanstack/react-router';
import {
  Archive,
  EllipsisVertical,
  File,
  Inbox,
  Mails,
  OctagonAlert,
  Pencil,
  Plus,
  Send,
  Star,
  Tag,
  Trash2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { tinted } from '../mail/label-chips.tsx';
import { editLabel, removeLabel } from '../mail/label-dialog.tsx';
import { useMail } from '../mail/store.ts';
import { unreadCountOf } from '../mail/unread-count.ts';
import { labelsOf, viewOf } from '../mail/views.ts';
import type { Mailbox } from '../server/types.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Menu, MenuItem } from '../ui/menu.tsx';
import { compose } from '../writing/composers.ts';

const PLACES = {
  inbox: Inbox,
  starred: Star,
  sent: Send,
  drafts: File,
  archive: Archive,
  all: Mails,
  junk: OctagonAlert,
  trash: Trash2,
};

export function Sidebar({ onLeave }: { onLeave: () => void }) {
  const mailboxes = useMail((state) => state.mailboxes);
  return (
    <nav className="sidebar" aria-label="Mailboxes" onKeyDown={({ key }) => key === 'Escape' && onLeave()}>
      <button className="compose-button wide-only" onClick={() => compose()}>
        <Pencil size={20} /> Compose
      </button>
      <ul>
        {Object.entries(PLACES).map(([name, Icon]) => {
          const view = viewOf(name, '', mailboxes);
          return (
            view && (
              <li key={name}>
                <Place
                  name={name}
                  title={view.title}
                  mailbox={view.mailbox}
                  icon={<Icon size={18} />}
                  onClick={onLeave}
                />
              </li>
            )
          );
        })}
      </ul>
      <div className="sidebar-heading">
        <h2>Labels</h2>
        <IconButton icon={Plus} label="New label" onClick={() => editLabel()} />
      </div>
      <ul>
        {labelsOf(mailboxes).map((label) => {
          const style = { ...tinted(label.color), marginLeft: Math.min(label.depth, 4) * 14 };
          const icon = <Tag size={17} className="label-icon" style={style} />;
          return (
            <li key={label.id} className="sidebar-label">
              <Place name={label.id} title={label.name} mailbox={label} icon={icon} onClick={onLeave} />
              <Menu label={`Options for ${label.name}`} face={<EllipsisVertical size={16} />}>
                <MenuItem icon={Pencil} onSelect={() => editLabel(label)}>
                  Name and colour
                </MenuItem>
                <MenuItem icon={Trash2} onSelect={() => removeLabel(label)}>
                  Remove label
                </MenuItem>
              </Menu>
            </li>
          );
        })}
      </ul>
    </nav>
  );
}

interface PlaceProps {
  name: string;
  title: string;
  mailbox: Mailbox | undefined;
  icon: ReactNode;
  onClick: () => void;
}

function Place({ name, title, mailbox, icon, onClick }: PlaceProps) {
  const count = useMail((state) => unreadCountOf(state, name, mailbox));
  const { view } = useParams({ strict: false });
  const isHere = name === (view === 'promotions' ? 'inbox' : view);
  return (
    <Link
      to="/mail/$view/{-$threadId}"
      params={{ view: name, threadId: undefined }}
      className={isHere ? 'place here' : 'place'}
      onClick={onClick}
    >
      {icon}
      <span className="place-name">{title}</span>
      {count > 0 && (
        <span className="place-count">
          {count.toLocaleString()}
          {name !== 'drafts' && <span className="visually-hidden"> unread</span>}
        </span>
      )}
    </Link>
  );
}
