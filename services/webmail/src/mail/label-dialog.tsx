import { call, PER_CALL, set } from '../server/jmap.ts';
import type { Mailbox } from '../server/types.ts';
import { ask } from '../ui/dialog.tsx';
import { Field, type Values } from '../ui/form.tsx';
import { tinted } from './label-chips.tsx';
import { loadEmails } from './load-emails.ts';
import { inOrder } from './refresh.ts';
import { useMail } from './store.ts';
import { withRole } from './views.ts';

const COLORS = {
  Blue: '#3b74e8',
  Teal: '#0e9aa7',
  Green: '#2f9e55',
  Yellow: '#d9a300',
  Orange: '#e8742c',
  Red: '#dc3f4a',
  Pink: '#d6479b',
  Purple: '#8a56dd',
  Grey: '#788296',
};

/** Without a label, makes a new one. */
export function editLabel(label?: Mailbox, onCreated?: (label: Pick<Mailbox, 'id' | 'name'>) => void): void {
  const palette = Object.values(COLORS);
  const chosen = label ? label.color : palette[useMail.getState().mailboxes.length % palette.length];

  async function onSubmit({ text }: Values): Promise<void> {
    const details = { name: text('name').trim(), color: text('color') || chosen };
    const change = label ? { update: { [label.id]: details } } : { create: { label: details } };
    const { created } = await inOrder(() => set('Mailbox', change));
    if (created?.label) onCreated?.({ id: created.label.id, name: details.name });
  }

  const content = (
    <>
      <Field label="Name" name="name" defaultValue={label?.name} required />
      <fieldset className="swatches">
        <legend>Colour</legend>
        {Object.entries(COLORS).map(([name, color]) => (
          <input
            key={name}
            type="radio"
            name="color"
            value={color}
            aria-label={name}
            defaultChecked={color === chosen}
            style={tinted(color)}
          />
        ))}
      </fieldset>
    </>
  );
  ask({ title: label ? 'Edit label' : 'New label', action: label ? 'Save' : 'Create', content, onSubmit });
}

export function removeLabel(label: Mailbox): void {
  const content = <p>Its conversations are kept. Those that have no other label go to the Archive.</p>;
  const onSubmit = () => inOrder(() => destroyKeepingMail(label));
  ask({ title: `Remove “${label.name}”?`, action: 'Remove', isDangerous: true, content, onSubmit });
}

/** Emptied first, since JMAP would destroy the emails that are in no other mailbox (RFC 8621 §2.5). */
async function destroyKeepingMail({ id, name }: Mailbox): Promise<void> {
  const { mailboxes } = useMail.getState();
  if (mailboxes.some(({ parentId }) => parentId === id)) throw new Error(`Remove the labels inside “${name}” first.`);
  const refuge = withRole(mailboxes, 'archive') ?? withRole(mailboxes, 'inbox');
  for (;;) {
    const { ids } = await call<{ ids: string[] }>('Email/query', { filter: { inMailbox: id }, limit: PER_CALL });
    if (ids.length === 0) break;
    const patches = (await loadEmails(ids)).map((email) => {
      const isAlone = Object.keys(email.mailboxIds).length === 1;
      return [
        email.id,
        { [`mailboxIds/${id}`]: null, ...(isAlone && { [`mailboxIds/${refuge?.id}`]: true }) },
      ] as const;
    });
    await set('Email', { update: Object.fromEntries(patches) });
  }
  await set('Mailbox', { destroy: [id] });
}
