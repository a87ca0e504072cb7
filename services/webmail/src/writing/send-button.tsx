import { CalendarClock, ChevronDown } from 'lucide-react';
import { ask } from '../ui/dialog.tsx';
import { Field } from '../ui/form.tsx';
import { fullDate, localInputValue } from '../ui/format.ts';
import { Menu, MenuItem } from '../ui/menu.tsx';

export function SendButton({ isBusy, send }: { isBusy: boolean; send: (at?: Date) => void }) {
  const times = {
    'Tomorrow morning': inDays(1, 8),
    'Tomorrow afternoon': inDays(1, 13),
    'Monday morning': inDays((8 - new Date().getDay()) % 7 || 7, 8),
  };
  const pick = () =>
    ask({
      title: 'Send later',
      action: 'Schedule',
      content: (
        <Field
          label="Date and time"
          name="at"
          type="datetime-local"
          min={localInputValue(Date.now())}
          defaultValue={localInputValue(inDays(1, 8))}
          required
        />
      ),
      onSubmit: async ({ text }) => send(new Date(text('at'))),
    });
  return (
    <div className="split-button">
      <button className="button primary" aria-disabled={isBusy} onClick={() => send()}>
        Send
      </button>
      <Menu label="Send later" className="button primary" face={<ChevronDown size={16} />}>
        {Object.entries(times).map(([name, at]) => (
          <MenuItem key={name} onSelect={() => send(at)}>
            {name} <span className="menu-aside">{fullDate(at)}</span>
          </MenuItem>
        ))}
        <MenuItem icon={CalendarClock} onSelect={pick}>
          Pick a date and time
        </MenuItem>
      </Menu>
    </div>
  );
}

function inDays(days: number, hour: number): Date {
  const now = new Date();
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() + days, hour);
}
