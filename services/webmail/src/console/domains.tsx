import { Copy, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { request } from '../server/http.ts';
import { Field, Form, type Values } from '../ui/form.tsx';
import { counted } from '../ui/format.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Section, Table } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { attempt, toast } from '../ui/toast.tsx';
import { useLoad } from '../ui/use-load.ts';
import { confirmRemoval } from './confirm-removal.tsx';

const PATH = '/v1/admin/domains';

export function Domains() {
  const load = useLoad(() => request<{ domains: { name: string; users: number }[] }>('GET', PATH));
  const [chosen, setChosen] = useState<string>();
  const shown = load.value?.domains.find(({ name }) => name === chosen) ?? load.value?.domains[0];

  async function add({ text, reset }: Values): Promise<void> {
    setChosen((await request<{ name: string }>('POST', PATH, { name: text('name') })).name);
    reset();
    load.reload();
  }

  return (
    <>
      <Section title="Domains" hint="The domains whose mail this server takes.">
        <Loaded load={load}>
          {({ domains }) => (
            <ul className="entries">
              {domains.map(({ name, users }) => (
                <li key={name}>
                  <div>
                    <strong>{name}</strong>
                    <small>{counted(users, 'user')}</small>
                  </div>
                  <button
                    className="button quiet"
                    aria-label={`DNS records of ${name}`}
                    onClick={() => setChosen(name)}
                  >
                    DNS records
                  </button>
                  <IconButton
                    icon={Trash2}
                    label={`Remove ${name}`}
                    onClick={() => confirmRemoval(PATH, name, 'Its mail will be refused.', load.reload)}
                  />
                </li>
              ))}
            </ul>
          )}
        </Loaded>
        <Form action="Add domain" className="inline-form" onSubmit={add}>
          <Field label="New domain" name="name" placeholder="example.org" required />
        </Form>
      </Section>
      {shown && <Records key={shown.name} domain={shown.name} />}
    </>
  );
}

function Records({ domain }: { domain: string }) {
  type Answer = { records: Record<'purpose' | 'name' | 'type' | 'value', string>[]; zone: string };
  const load = useLoad(() => request<Answer>('GET', `${PATH}/${encodeURIComponent(domain)}/dns`));
  const copy = (text: string) =>
    attempt(navigator.clipboard.writeText(text).then(() => toast('Copied.', undefined, 2)));
  return (
    <Section
      title={`DNS records for ${domain}`}
      hint="Publish these with your DNS provider, then check them with “postern doctor”."
      isFull
    >
      <Loaded load={load}>
        {({ records, zone }) => (
          <>
            <Table label="DNS records" columns={['For', 'Type', 'Name', 'Value', '(Copy)']}>
              {records.map(({ purpose, type, name, value }) => (
                <tr key={`${type} ${name}`}>
                  <td>{purpose}</td>
                  <td>{type}</td>
                  <td>
                    <code>{name}</code>
                  </td>
                  <td>
                    <code>{value}</code>
                  </td>
                  <td>
                    <IconButton icon={Copy} label={`Copy the ${type} value of ${name}`} onClick={() => copy(value)} />
                  </td>
                </tr>
              ))}
            </Table>
            <button className="button" onClick={() => copy(zone)}>
              Copy as a zone file
            </button>
          </>
        )}
      </Loaded>
    </Section>
  );
}
