import { Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { request, withQuery } from '../server/http.ts';
import { ask } from '../ui/dialog.tsx';
import { Check, Field, NewPassword, type Values } from '../ui/form.tsx';
import { fileSize } from '../ui/format.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Section, Table } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { useLoad } from '../ui/use-load.ts';
import { confirmRemoval } from './confirm-removal.tsx';

const PATH = '/v1/admin/users';

interface User {
  address: string;
  name: string;
  isAdmin: boolean;
  isSuspended: boolean;
  hasTotp: boolean;
  usedBytes: number | null;
  quotaBytes: number;
}

export function Users() {
  const [q, setQ] = useState('');
  const load = useLoad(() => request<{ users: User[]; total: number }>('GET', withQuery(PATH, { q, limit: 1000 })), q);
  const remove = (address: string) =>
    confirmRemoval(PATH, address, 'All their mail will be deleted. This cannot be undone.', load.reload);
  return (
    <Section title="Users" hint="Everyone who has a mailbox here." isFull>
      <div className="inline-form">
        <Field label="Find a user" type="search" value={q} onChange={({ target }) => setQ(target.value)} />
        <div className="form-actions">
          <button className="button primary" onClick={() => editUser(undefined, load.reload)}>
            Add user
          </button>
        </div>
      </div>
      <Loaded load={load}>
        {({ users, total }) => (
          <>
            <Table label="Users" columns={['User', 'Storage', 'Access', '(Actions)']}>
              {users.map((user) => (
                <tr key={user.address}>
                  <td>
                    {user.address}
                    <small>{user.name}</small>
                  </td>
                  <td>
                    {user.usedBytes === null ? '?' : fileSize(user.usedBytes)} of {fileSize(user.quotaBytes)}
                  </td>
                  <td>
                    {user.isSuspended && <span className="status bad">Suspended</span>}
                    {user.isAdmin && <span className="status warn">Admin</span>}
                    {user.hasTotp && <span className="status good">Two-step</span>}
                  </td>
                  <td>
                    <IconButton
                      icon={Pencil}
                      label={`Edit ${user.address}`}
                      onClick={() => editUser(user, load.reload)}
                    />
                    <IconButton icon={Trash2} label={`Remove ${user.address}`} onClick={() => remove(user.address)} />
                  </td>
                </tr>
              ))}
            </Table>
            <small>
              {users.length.toLocaleString()} of {total.toLocaleString()}
            </small>
          </>
        )}
      </Loaded>
    </Section>
  );
}

function editUser(user: User | undefined, onDone: () => void): void {
  async function onSubmit({ text, isOn }: Values): Promise<void> {
    const details = {
      address: text('address'),
      name: text('name'),
      password: text('password') || undefined,
      quota: text('quota') || undefined,
      isAdmin: isOn('isAdmin'),
    };
    if (user)
      await request('PATCH', `${PATH}/${encodeURIComponent(user.address)}`, {
        ...details,
        isSuspended: isOn('isSuspended'),
        ...(isOn('resetsTotp') && { hasTotp: false }),
      });
    else await request('POST', PATH, details);
    onDone();
  }
  const content = (
    <>
      <Field
        label="Address"
        name="address"
        inputMode="email"
        autoComplete="off"
        defaultValue={user?.address}
        hint={user && 'If you change it, the old address becomes an alias.'}
        required
      />
      <Field label="Name" name="name" defaultValue={user?.name} autoComplete="off" />
      {user ? (
        <Field
          label="New password"
          name="password"
          type="password"
          autoComplete="new-password"
          placeholder="Unchanged"
        />
      ) : (
        <NewPassword label="Password" name="password" />
      )}
      <Field
        label="Quota"
        name="quota"
        placeholder={user ? fileSize(user.quotaBytes) : 'The server’s default'}
        hint="Such as 15GB."
      />
      <Check label="Admin, with access to this console" name="isAdmin" defaultChecked={user?.isAdmin} />
      {user && (
        <Check
          label="Suspended: cannot sign in, and still gets mail"
          name="isSuspended"
          defaultChecked={user.isSuspended}
        />
      )}
      {user?.hasTotp && <Check label="Turn off two-step sign-in" name="resetsTotp" />}
    </>
  );
  ask({ title: user ? user.address : 'New user', action: 'Save', content, onSubmit });
}
