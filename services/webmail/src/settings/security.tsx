import { Trash2 } from 'lucide-react';
import { renderSVG } from 'uqr';
import { request, requestRenewing } from '../server/http.ts';
import { ask, closeDialog, showDialog } from '../ui/dialog.tsx';
import { Field, Form, NewPassword, type Values } from '../ui/form.tsx';
import { fullDate } from '../ui/format.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Section } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { attempt, toast } from '../ui/toast.tsx';
import { useLoad } from '../ui/use-load.ts';

const PASSWORD = (
  <Field label="Your password" name="password" type="password" autoComplete="current-password" required />
);

export function Security() {
  async function changePassword({ text, reset }: Values): Promise<void> {
    const body = { password: text('password'), newPassword: text('newPassword') };
    await requestRenewing('PUT', '/v1/account/password', body);
    reset();
    toast('Your password has been changed.');
  }
  return (
    <>
      <Section title="Password" hint="Changing it signs your other browsers out. App passwords go on working.">
        <Form action="Change password" onSubmit={changePassword}>
          {PASSWORD}
          <NewPassword label="New password" name="newPassword" />
        </Form>
      </Section>
      <TwoStep />
      <Tokens />
    </>
  );
}

function TwoStep() {
  const load = useLoad(() => request<{ hasTotp: boolean }>('GET', '/v1/account'));

  async function turnOn(): Promise<void> {
    const { secret, uri } = await request<{ secret: string; uri: string }>('POST', '/v1/account/totp:propose');
    const content = (
      <>
        <p>Scan this with your authenticator app, or type in the key.</p>
        <img
          className="qr"
          alt="QR code of the key"
          src={`data:image/svg+xml,${encodeURIComponent(renderSVG(uri, { border: 3 }))}`}
        />
        <code className="secret">{secret}</code>
        <Field label="Code from the app" name="code" inputMode="numeric" autoComplete="one-time-code" required />
        {PASSWORD}
      </>
    );
    async function onSubmit({ text }: Values): Promise<void> {
      const body = { secret, code: text('code'), password: text('password') };
      type Enabled = { recoveryCodes: string[] };
      const { recoveryCodes } = await requestRenewing<Enabled>('POST', '/v1/account/totp:enable', body);
      load.reload();
      const advice = 'Keep these away from your phone. If you lose it, each lets you sign in once.';
      showSecret('Your recovery codes', advice, recoveryCodes.join('\n'));
    }
    ask({ title: 'Turn on two-step sign-in', action: 'Turn on', content, onSubmit });
  }

  function turnOff(): void {
    const onSubmit = ({ text }: Values) =>
      request('POST', '/v1/account/totp:disable', { password: text('password') }).then(load.reload);
    ask({ title: 'Turn off two-step sign-in', action: 'Turn off', isDangerous: true, content: PASSWORD, onSubmit });
  }

  return (
    <Section
      title="Two-step sign-in"
      hint="Signing in here also takes a code from your phone. Other mail apps then need an app password."
    >
      <Loaded load={load}>
        {({ hasTotp }) => (
          <>
            <p>
              Two-step sign-in is <span className={hasTotp ? 'status good' : 'status'}>{hasTotp ? 'On' : 'Off'}</span>
            </p>
            <button className="button" onClick={hasTotp ? turnOff : () => attempt(turnOn())}>
              {hasTotp ? 'Turn off' : 'Set up'}
            </button>
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Tokens() {
  const path = '/v1/account/tokens';
  const load = useLoad(() => request<{ tokens: { id: number; name: string; createdAt: string }[] }>('GET', path));

  async function create({ text }: Values): Promise<void> {
    const { secret } = await request<{ secret: string }>('POST', path, {
      name: text('name'),
      password: text('password'),
    });
    load.reload();
    showSecret(
      'Your app password',
      'Give it to the app in place of your password, or send it as a Bearer token.',
      secret,
    );
  }

  const fields = (
    <>
      <Field label="Name of the app or device" name="name" maxLength={100} required />
      {PASSWORD}
    </>
  );
  const revoke = (id: number, name: string) =>
    ask({
      title: `Revoke “${name}”?`,
      action: 'Revoke',
      isDangerous: true,
      content: <p>Whatever uses it is signed out at once.</p>,
      onSubmit: () => request('DELETE', `${path}/${id}`).then(load.reload),
    });
  return (
    <Section
      title="App passwords and tokens"
      hint="One for each mail app or script, so that each can be revoked alone."
    >
      <Loaded load={load}>
        {({ tokens }) => (
          <ul className="entries">
            {tokens.map(({ id, name, createdAt }) => (
              <li key={id}>
                <div>
                  <strong>{name}</strong>
                  <small>Made {fullDate(createdAt)}</small>
                </div>
                <IconButton icon={Trash2} label={`Revoke ${name}`} onClick={() => revoke(id, name)} />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <button
        className="button"
        onClick={() => ask({ title: 'New app password', action: 'Create', content: fields, onSubmit: create })}
      >
        New app password
      </button>
    </Section>
  );
}

function showSecret(title: string, advice: string, secret: string): void {
  const copy = () => attempt(navigator.clipboard.writeText(secret).then(closeDialog));
  const content = (
    <div className="form">
      <p>{advice} This is shown only once.</p>
      <code className="secret">{secret}</code>
      <div className="form-actions">
        <button className="button primary" onClick={copy}>
          Copy and close
        </button>
      </div>
    </div>
  );
  showDialog({ title, content });
}
