import { showDialog } from '../ui/dialog.tsx';

const GROUPS = {
  'Moving about': {
    'Older, newer conversation': 'j k',
    Open: 'o Enter',
    'Back to the list': 'u',
    Search: '/',
    Inbox: 'g+i',
    Starred: 'g+s',
    Sent: 'g+t',
    Drafts: 'g+d',
    'All mail': 'g+a',
  },
  Actions: {
    Select: 'x',
    'Select all, none': '*+a *+n',
    Archive: 'e',
    Delete: '#',
    'Report spam': '!',
    Star: 's',
    'Mark as read': 'Shift+i',
    'Mark as unread': 'Shift+u',
    'Label, move': 'l v',
    Undo: 'z',
  },
  Writing: { Compose: 'c', Reply: 'r', 'Reply to all': 'a', Forward: 'f', Send: 'Ctrl+Enter', 'Save and close': 'Esc' },
};

export function showShortcuts(): void {
  const content = (
    <div className="shortcuts">
      {Object.entries(GROUPS).map(([group, shortcuts]) => (
        <section key={group}>
          <h3>{group}</h3>
          <dl>
            {Object.entries(shortcuts).map(([action, keys]) => (
              <div key={action}>
                <dt>{action}</dt>
                <dd>
                  {keys.split(' ').map((key) => (
                    <kbd key={key}>{key.replace('+', ' ')}</kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </div>
  );
  showDialog({ title: 'Keyboard shortcuts', content, isWide: true });
}
