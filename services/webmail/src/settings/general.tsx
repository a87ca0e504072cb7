import { request } from '../server/http.ts';
import { getAll, set } from '../server/jmap.ts';
import { Check } from '../ui/form.tsx';
import { fileSize } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { usePreferences } from '../ui/preferences.ts';
import { Loaded } from '../ui/states.tsx';
import { attempt, toast } from '../ui/toast.tsx';
import { useLoad } from '../ui/use-load.ts';

export function General() {
  const { theme, undoSeconds, hasShortcuts } = usePreferences();
  const account = useLoad(() => request<{ usedBytes: number; quotaBytes: number }>('GET', '/v1/account'));
  const spam = useLoad(() => getAll<{ sharesReports: boolean }>('SpamSettings'));
  const share = (sharesReports: boolean) =>
    attempt(
      set('SpamSettings', { update: { singleton: { sharesReports } } }).then(() => toast('Saved.', undefined, 3)),
    );

  return (
    <>
      <Section title="This browser" hint="These choices are kept on this device.">
        <div className="field-row">
          <label className="field">
            <span>Theme</span>
            <select value={theme} onChange={({ target }) => usePreferences.setState({ theme: target.value })}>
              <option value="system">As the device</option>
              <option value="light">Light</option>
              <option value="dark">Dark</option>
            </select>
          </label>
          <label className="field">
            <span>Time to undo sending</span>
            <select
              value={undoSeconds}
              onChange={({ target }) => usePreferences.setState({ undoSeconds: Number(target.value) })}
            >
              {[0, 5, 10, 20, 30].map((seconds) => (
                <option key={seconds} value={seconds}>
                  {seconds ? `${seconds} seconds` : 'None'}
                </option>
              ))}
            </select>
          </label>
        </div>
        <Check
          label="Keyboard shortcuts (press ? to see them)"
          checked={hasShortcuts}
          onChange={({ target }) => usePreferences.setState({ hasShortcuts: target.checked })}
        />
      </Section>
      <Section title="Storage" hint="When it is full, senders are asked to try again later.">
        <Loaded load={account}>
          {({ usedBytes, quotaBytes }) => (
            <div>
              <progress value={usedBytes} max={quotaBytes} aria-label="Storage used" />
              <p>
                {fileSize(usedBytes)} of {fileSize(quotaBytes)} used
              </p>
            </div>
          )}
        </Loaded>
      </Section>
      <Section title="Spam reports" hint="Your reports always train your own filter. Nobody is told who reported what.">
        <Loaded load={spam}>
          {([settings]) => (
            <Check
              label="Let my reports count toward a sender’s reputation on this server"
              defaultChecked={settings?.sharesReports}
              onChange={({ target }) => share(target.checked)}
            />
          )}
        </Loaded>
      </Section>
    </>
  );
}
