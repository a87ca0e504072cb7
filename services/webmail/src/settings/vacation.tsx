import { getAll, set } from '../server/jmap.ts';
import { Check, Field, Form, TextArea, type Values } from '../ui/form.tsx';
import { localInputValue, utcDate } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { toast } from '../ui/toast.tsx';
import { useLoad } from '../ui/use-load.ts';

type Response = { isEnabled: boolean } & Record<'fromDate' | 'toDate' | 'subject' | 'textBody', string | null>;

export function Vacation() {
  const load = useLoad(() => getAll<Response>('VacationResponse'));
  const dayOf = (date?: string | null) => (date ? localInputValue(date).slice(0, 10) : '');
  return (
    <Section title="Vacation reply" hint="Each sender is answered once a week. Lists, bounces and spam never are.">
      <Loaded load={load}>
        {([response]) => (
          <Form action="Save" onSubmit={save}>
            <Check label="Send an automatic reply" name="isEnabled" defaultChecked={response?.isEnabled} />
            <div className="field-row">
              <Field label="First day" name="first" type="date" defaultValue={dayOf(response?.fromDate)} />
              <Field label="Last day" name="last" type="date" defaultValue={dayOf(response?.toDate)} />
            </div>
            <Field label="Subject" name="subject" defaultValue={response?.subject ?? ''} />
            <TextArea label="Message" name="body" rows={6} defaultValue={response?.textBody ?? ''} />
          </Form>
        )}
      </Loaded>
    </Section>
  );
}

async function save({ text, isOn }: Values): Promise<void> {
  const [first, last] = [text('first'), text('last')];
  if (first && last && last < first) throw new Error('The last day comes before the first.');
  const singleton = {
    isEnabled: isOn('isEnabled'),
    fromDate: first ? utcDate(`${first}T00:00:00`) : null,
    toDate: last ? utcDate(`${last}T23:59:59`) : null,
    subject: text('subject') || null,
    textBody: text('body') || null,
    htmlBody: null,
  };
  await set('VacationResponse', { update: { singleton } });
  toast(`The vacation reply is ${singleton.isEnabled ? 'on' : 'off'}.`, undefined, 4);
}
