import { Pencil, Trash2 } from 'lucide-react';
import { getAll, set } from '../server/jmap.ts';
import type { Identity } from '../server/types.ts';
import { ask } from '../ui/dialog.tsx';
import { Field, TextArea, type Values } from '../ui/form.tsx';
import { nameAndAddress } from '../ui/format.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Section } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { attempt } from '../ui/toast.tsx';
import { useLoad } from '../ui/use-load.ts';

export function Identities() {
  const load = useLoad(() => getAll<Identity>('Identity'));

  function edit(identity?: Identity): void {
    async function onSubmit({ text }: Values): Promise<void> {
      const details = { name: text('name').trim(), textSignature: text('signature') };
      const created = { ...details, email: text('email').trim() };
      await set('Identity', identity ? { update: { [identity.id]: details } } : { create: { created } });
      load.reload();
    }
    const content = (
      <>
        <Field label="Name" name="name" defaultValue={identity?.name} />
        <Field
          label="Address"
          name="email"
          defaultValue={identity?.email}
          disabled={Boolean(identity)}
          hint="Your own address, or one of your aliases."
          required
        />
        <TextArea label="Signature" name="signature" defaultValue={identity?.textSignature} />
      </>
    );
    ask({ title: identity ? 'Edit identity' : 'New identity', action: 'Save', content, onSubmit });
  }

  return (
    <Section title="Send mail as" hint="The names, addresses and signatures that you can choose from when you write.">
      <Loaded load={load}>
        {(identities) => (
          <ul className="entries">
            {identities.map((identity) => (
              <li key={identity.id}>
                <div>
                  <strong>{nameAndAddress(identity)}</strong>
                  <small>{identity.textSignature || 'No signature'}</small>
                </div>
                <IconButton icon={Pencil} label={`Edit ${identity.email}`} onClick={() => edit(identity)} />
                {identity.mayDelete && (
                  <IconButton
                    icon={Trash2}
                    label={`Remove ${identity.email}`}
                    onClick={() => attempt(set('Identity', { destroy: [identity.id] }).then(load.reload))}
                  />
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <button className="button" onClick={() => edit()}>
        Add an identity
      </button>
    </Section>
  );
}
