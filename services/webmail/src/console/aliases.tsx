import { Trash2 } from 'lucide-react';
import { request } from '../server/http.ts';
import { Field, Form, type Values } from '../ui/form.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Section } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { useLoad } from '../ui/use-load.ts';
import { parseAddresses } from '../writing/parse-addresses.ts';
import { confirmRemoval } from './confirm-removal.tsx';

const PATH = '/v1/admin/aliases';

export function Aliases() {
  const load = useLoad(() => request<{ aliases: { address: string; targets: string[] }[] }>('GET', PATH));

  async function add({ text, reset }: Values): Promise<void> {
    await request('POST', PATH, {
      address: text('address'),
      targets: parseAddresses(text('targets')).map(({ email }) => email),
    });
    reset();
    load.reload();
  }

  return (
    <Section
      title="Aliases"
      hint="Further addresses for users. One with several targets is a group, and *@domain catches all."
    >
      <Loaded load={load}>
        {({ aliases }) => (
          <ul className="entries" data-none="No aliases yet.">
            {aliases.map(({ address, targets }) => (
              <li key={address}>
                <div>
                  <strong>{address}</strong>
                  <small>to {targets.join(', ')}</small>
                </div>
                <IconButton
                  icon={Trash2}
                  label={`Remove ${address}`}
                  onClick={() =>
                    confirmRemoval(PATH, address, 'Its targets keep the mail that they have.', load.reload)
                  }
                />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <Form action="Add alias" onSubmit={add}>
        <Field label="Alias" name="address" inputMode="email" required />
        <Field
          label="Delivers to"
          name="targets"
          inputMode="email"
          hint="One or more addresses, separated by commas."
          required
        />
      </Form>
    </Section>
  );
}
