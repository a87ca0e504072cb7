import { X } from 'lucide-react';
import { useState } from 'react';
import { loadEmails } from '../mail/load-emails.ts';
import { useMail } from '../mail/store.ts';
import { labelsOf } from '../mail/views.ts';
import { call } from '../server/jmap.ts';
import type { Email } from '../server/types.ts';
import { closeDialog } from '../ui/dialog.tsx';
import { Check, Field, Form } from '../ui/form.tsx';
import { counted, nameOf, shortDate } from '../ui/format.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Loaded } from '../ui/states.tsx';
import { useLoad } from '../ui/use-load.ts';
import { type Condition, FIELDS, MOVES, type Rule, scriptOf } from './filter-rules.ts';

const MESSAGES_TRIED = 500;
const MATCHES_SHOWN = 5;
const NEW_CONDITION: Condition = { field: 'from', isNegated: false, text: '' };
const NEW_RULE: Rule = {
  conditions: [NEW_CONDITION],
  move: 'inbox',
  labelId: '',
  marksRead: false,
  stars: false,
  forwardTo: '',
};

export function FilterEditor({
  initial = NEW_RULE,
  onSave,
}: {
  initial?: Rule;
  onSave: (rule: Rule) => Promise<void>;
}) {
  const mailboxes = useMail((state) => state.mailboxes);
  const [rule, setRule] = useState(initial);
  const [previewed, setPreviewed] = useState<Condition[]>();
  const { conditions } = rule;
  const edit = (changes: Partial<Rule>) => setRule({ ...rule, ...changes });
  const preview = (
    <button
      type="button"
      className="button"
      onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && setPreviewed(conditions)}
    >
      Try on past mail
    </button>
  );

  return (
    <Form action="Save filter" onSubmit={() => onSave(rule)} onCancel={closeDialog} extra={preview}>
      {conditions.map((condition, index) => (
        <ConditionFields
          key={index}
          condition={condition}
          onChange={(changes) => edit({ conditions: conditions.with(index, { ...condition, ...changes }) })}
          onRemove={conditions.length > 1 ? () => edit({ conditions: conditions.toSpliced(index, 1) }) : undefined}
        />
      ))}
      <button
        type="button"
        className="link choice"
        onClick={() => edit({ conditions: [...conditions, NEW_CONDITION] })}
      >
        Add a condition
      </button>
      <div className="field-row">
        <label className="field">
          <span>Matching mail should</span>
          <select value={rule.move} onChange={({ target }) => edit({ move: target.value })}>
            {optionsOf(MOVES)}
          </select>
        </label>
        <label className="field">
          <span>Get the label</span>
          <select value={rule.labelId} onChange={({ target }) => edit({ labelId: target.value })}>
            <option value="">None</option>
            {labelsOf(mailboxes).map(({ id, path }) => (
              <option key={id} value={id}>
                {path}
              </option>
            ))}
          </select>
        </label>
      </div>
      <Field
        label="Forward a copy to"
        type="email"
        value={rule.forwardTo}
        onChange={({ target }) => edit({ forwardTo: target.value })}
      />
      <Check
        label="Mark as read"
        checked={rule.marksRead}
        onChange={({ target }) => edit({ marksRead: target.checked })}
      />
      <Check label="Star" checked={rule.stars} onChange={({ target }) => edit({ stars: target.checked })} />
      {previewed === conditions && <Preview conditions={conditions} />}
    </Form>
  );
}

function ConditionFields({
  condition,
  onChange,
  onRemove,
}: {
  condition: Condition;
  onChange: (changes: Partial<Condition>) => void;
  onRemove?: () => void;
}) {
  return (
    <div className="condition">
      <select
        className="input"
        aria-label="Part of the message"
        value={condition.field}
        onChange={({ target }) => onChange({ field: target.value })}
      >
        {optionsOf(FIELDS)}
      </select>
      <select
        className="input"
        aria-label="Test"
        value={condition.isNegated ? 'lacks' : 'contains'}
        onChange={({ target }) => onChange({ isNegated: target.value === 'lacks' })}
      >
        {optionsOf({ contains: 'contains', lacks: 'does not contain' })}
      </select>
      <input
        className="input"
        aria-label="Text to look for"
        value={condition.text}
        onChange={({ target }) => onChange({ text: target.value })}
        required
      />
      {onRemove && <IconButton icon={X} label="Remove condition" onClick={onRemove} />}
    </div>
  );
}

function Preview({ conditions }: { conditions: Condition[] }) {
  const load = useLoad(() => tryOnPastMail(conditions));
  return (
    <Loaded load={load}>
      {({ tried, matches, emails }) => (
        <>
          <p role="status">
            It matches {matches} of your last {counted(tried, 'message')}. Past mail is not changed.
          </p>
          <ul className="entries" tabIndex={0} aria-label="Matching mail">
            {emails.map(({ id, from, subject, receivedAt }) => (
              <li key={id}>
                <div>
                  <strong>{subject}</strong>
                  <small>
                    {from?.map(nameOf).join(', ')} · {shortDate(receivedAt)}
                  </small>
                </div>
              </li>
            ))}
          </ul>
        </>
      )}
    </Loaded>
  );
}

/** The server reports only the mail that a script acts on, so the rule is given an action. */
async function tryOnPastMail(conditions: Condition[]): Promise<{ tried: number; matches: number; emails: Email[] }> {
  type Result = { error: { description: string } | null; tried: number; results: { emailId: string }[] };
  const content = scriptOf([{ ...NEW_RULE, conditions, stars: true }], []);
  const { error, tried, results } = await call<Result>('SieveScript/try', { content, limit: MESSAGES_TRIED });
  if (error) throw new Error(error.description);
  const emails = await loadEmails(results.slice(0, MATCHES_SHOWN).map(({ emailId }) => emailId));
  return { tried, matches: results.length, emails };
}

function optionsOf(labels: Record<string, string>) {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}
