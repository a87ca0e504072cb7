import { Pencil, Trash2 } from 'lucide-react';
import { useMail } from '../mail/store.ts';
import { getAll, set } from '../server/jmap.ts';
import type { Mailbox } from '../server/types.ts';
import { closeDialog, showDialog } from '../ui/dialog.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Section } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { attempt } from '../ui/toast.tsx';
import { useLoad } from '../ui/use-load.ts';
import { FilterEditor } from './filter-editor.tsx';
import { FIELDS, MOVES, type Rule, rulesOf, scriptOf } from './filter-rules.ts';

interface Script {
  id: string;
  name: string | null;
  isActive: boolean;
  content: string;
}

export function Filters() {
  const mailboxes = useMail((state) => state.mailboxes);
  const load = useLoad(() => getAll<Script>('SieveScript', { properties: ['name', 'isActive', 'content'] }));
  const ours = load.value?.find(({ content }) => rulesOf(content));
  const other = load.value?.find((script) => script.isActive && script !== ours);
  const rules = rulesOf(ours?.content ?? '') ?? [];

  async function save(changed: Rule[]): Promise<void> {
    const content = scriptOf(changed, mailboxes);
    const name = load.value?.some((script) => script.name === 'Webmail filters') ? null : 'Webmail filters';
    const change = ours ? { update: { [ours.id]: { content } } } : { create: { made: { name, content } } };
    await set('SieveScript', { ...change, onSuccessActivateScript: ours?.id ?? '#made' });
    load.reload();
  }

  function edit(index: number): void {
    const onSave = (rule: Rule) => save(rules.toSpliced(index, 1, rule)).then(closeDialog);
    const content = <FilterEditor initial={rules[index]} onSave={onSave} />;
    showDialog({ title: rules[index] ? 'Edit filter' : 'New filter', content, isWide: true });
  }

  return (
    <Section title="Filters" hint="They act on new mail as it arrives, on the server, whichever app you read it in.">
      <Loaded load={load}>
        {() => (
          <>
            {other && (
              <p className="notice warning">
                The Sieve script “{other.name}” is in use. Saving a filter here turns it off, and keeps it.
              </p>
            )}
            <ul className="entries" data-none="No filters yet.">
              {rules.map((rule, index) => (
                <li key={index}>
                  <div>
                    <strong>{describeConditions(rule)}</strong>
                    <small>{describeActions(rule, mailboxes)}</small>
                  </div>
                  <IconButton icon={Pencil} label={`Edit filter ${index + 1}`} onClick={() => edit(index)} />
                  <IconButton
                    icon={Trash2}
                    label={`Remove filter ${index + 1}`}
                    onClick={() => attempt(save(rules.toSpliced(index, 1)))}
                  />
                </li>
              ))}
            </ul>
            <button className="button" onClick={() => edit(rules.length)}>
              New filter
            </button>
          </>
        )}
      </Loaded>
    </Section>
  );
}

function describeConditions({ conditions }: Rule): string {
  const names: Record<string, string> = FIELDS;
  return conditions
    .map(({ field, isNegated, text }) => `${names[field]} ${isNegated ? 'lacks' : 'contains'} “${text}”`)
    .join(', and ');
}

function describeActions({ move, labelId, marksRead, stars, forwardTo }: Rule, mailboxes: Mailbox[]): string {
  const moves: Record<string, string> = MOVES;
  const label = mailboxes.find(({ id }) => id === labelId);
  const actions = [
    moves[move],
    label && `label “${label.name}”`,
    marksRead && 'mark as read',
    stars && 'star',
    forwardTo && `forward to ${forwardTo}`,
  ];
  return actions.filter(Boolean).join(', ');
}
