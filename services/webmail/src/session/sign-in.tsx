import { useState } from 'react';
import logo from '../logo.svg';
import { ServerError } from '../server/http.ts';
import { Field, Form, NewPassword, type Values } from '../ui/form.tsx';
import { register, signIn, useSession } from './session.ts';

export function SignIn() {
  const domains = useSession((session) => session.registrationDomains);
  const [isRegistering, setRegistering] = useState(false);
  return (
    <main className="splash">
      <div className="sign-in">
        <img src={logo} alt="" width={44} height={44} />
        <h1>{isRegistering ? 'Create your account' : 'Sign in to Postern'}</h1>
        {isRegistering ? <Registration domains={domains} /> : <Credentials />}
        {domains.length > 0 && (
          <button className="button quiet" onClick={() => setRegistering(!isRegistering)}>
            {isRegistering ? 'I already have an account' : 'Create an account'}
          </button>
        )}
      </div>
    </main>
  );
}

function Credentials() {
  const [needsCode, setNeedsCode] = useState(false);

  async function submit(values: Values): Promise<void> {
    try {
      const code = needsCode ? values.text('code') : undefined;
      await signIn({ address: values.text('address'), password: values.text('password'), code });
    } catch (error) {
      if (needsCode || !(error instanceof ServerError && error.details.needsCode)) throw error;
      setNeedsCode(true);
    }
  }

  return (
    <Form action="Sign in" onSubmit={submit}>
      <Field
        label="Address"
        name="address"
        inputMode="email"
        autoComplete="username"
        autoCapitalize="none"
        required
        autoFocus
      />
      <Field label="Password" name="password" type="password" autoComplete="current-password" required />
      {needsCode && (
        <Field
          label="Code from your authenticator app"
          name="code"
          hint="Without your phone, enter one of your recovery codes."
          autoCapitalize="none"
          autoComplete="one-time-code"
          required
          autoFocus
        />
      )}
    </Form>
  );
}

function Registration({ domains }: { domains: string[] }) {
  const submit = ({ text }: Values) =>
    register({ name: text('name'), local: text('local'), domain: text('domain'), password: text('password') });
  return (
    <Form action="Create account" onSubmit={submit}>
      <Field label="Your name" name="name" autoComplete="name" autoFocus />
      <div className="field-row">
        <Field label="User name" name="local" autoCapitalize="none" required />
        <label className="field">
          <span>Domain</span>
          <select name="domain">
            {domains.map((domain) => (
              <option key={domain} value={domain}>
                @{domain}
              </option>
            ))}
          </select>
        </label>
      </div>
      <NewPassword label="Password" name="password" />
    </Form>
  );
}
