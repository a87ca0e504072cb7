import { Link, useNavigate } from '@tanstack/react-router';
import { Gauge, Inbox, Keyboard, LogOut, Menu as MenuIcon, Route, Settings, Users } from 'lucide-react';
import logo from '../logo.svg';
import { basePathOf } from '../server/shared-account.ts';
import { signOut, useSession } from '../session/session.ts';
import { Avatar } from '../ui/avatar.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Menu, MenuItem } from '../ui/menu.tsx';
import { attempt } from '../ui/toast.tsx';
import { SearchBox } from './search-box.tsx';
import { showShortcuts } from './shortcuts-help.tsx';

export function TopBar({ openDrawer }: { openDrawer: () => void }) {
  const { user, account, accounts } = useSession();
  const navigate = useNavigate();
  const toSettings = (section: string) => () => navigate({ to: '/settings/$section', params: { section } });
  return (
    <header className="top-bar">
      <IconButton icon={MenuIcon} label="Main menu" className="narrow-only" onClick={openDrawer} />
      <Link to="/" className="brand wide-only">
        <img src={logo} alt="" width={28} height={28} /> Postern
      </Link>
      <SearchBox />
      <span className="spacer wide-only" />
      {user.isAdmin && (
        <Link
          to="/console/$section"
          params={{ section: 'overview' }}
          className="icon-button wide-only"
          aria-label="Console"
          title="Console"
        >
          <Gauge size={20} />
        </Link>
      )}
      <Link
        to="/settings/$section"
        params={{ section: 'general' }}
        className="icon-button wide-only"
        aria-label="Settings"
        title="Settings"
      >
        <Settings size={20} />
      </Link>
      <Menu
        label={`Account: ${user.address}`}
        className="account-button"
        face={<Avatar of={{ name: user.name, email: user.address }} />}
      >
        <p className="menu-head" role="presentation">
          {user.name && <strong>{user.name}</strong>}
          {user.address}
        </p>
        {accounts
          .filter(({ id }) => id !== account.id)
          .map(({ id, name, isPersonal, isReadOnly }) => (
            <MenuItem
              key={id}
              icon={isPersonal ? Inbox : Users}
              onSelect={() => location.assign(basePathOf(isPersonal ? undefined : id))}
            >
              {isPersonal ? 'My own mail' : name}
              {!isPersonal && <span className="menu-aside">{isReadOnly ? 'Read-only' : 'Shared'}</span>}
            </MenuItem>
          ))}
        {accounts.length > 1 && <hr />}
        <MenuItem icon={Settings} onSelect={toSettings('general')}>
          Settings
        </MenuItem>
        {account.isPersonal && (
          <MenuItem icon={Route} onSelect={toSettings('deliveries')}>
            Where is my mail?
          </MenuItem>
        )}
        {user.isAdmin && (
          <MenuItem
            icon={Gauge}
            onSelect={() => navigate({ to: '/console/$section', params: { section: 'overview' } })}
          >
            Console
          </MenuItem>
        )}
        <MenuItem icon={Keyboard} onSelect={showShortcuts}>
          Keyboard shortcuts
        </MenuItem>
        <MenuItem icon={LogOut} onSelect={() => attempt(signOut())}>
          Sign out
        </MenuItem>
      </Menu>
    </header>
  );
}
