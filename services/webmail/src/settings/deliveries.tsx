import { MailSearch } from 'lucide-react';
import { useState } from 'react';
import { request, withQuery } from '../server/http.ts';
import { Field, Form } from '../ui/form.tsx';
import { Section } from '../ui/page.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { type Step, Story } from '../ui/story.tsx';
import { useLoad } from '../ui/use-load.ts';

type Answer = { messages: { from: string; to: string[]; steps: Step[] }[] };

const EXPLANATIONS: Record<string, string> = {
  accepted: 'The server took the message.',
  deferred: 'Delivery failed, and will be tried again.',
  parked: 'The message is safe, but needs the operator’s help to be delivered.',
};

export function Deliveries() {
  const [sender, setSender] = useState('');
  const load = useLoad(() => request<Answer>('GET', withQuery('/v1/account/deliveries', { sender })), sender, 10_000);
  const explained = (step: Step) => ({
    ...step,
    detail: EXPLANATIONS[step.kind] ?? step.detail?.replace(/;? ?spam score .*/, '').replace(/^Junk\b/, 'Spam'),
  });
  return (
    <Section
      title="Where is my mail?"
      hint="What happened to recent mail addressed to you, including mail that was refused."
      isFull
    >
      <Form action="Look up" className="inline-form" onSubmit={async ({ text }) => setSender(text('sender'))}>
        <Field label="Sender’s address or domain" name="sender" type="search" />
      </Form>
      <Loaded load={load}>
        {({ messages }) =>
          messages.length === 0 ? (
            <Empty icon={MailSearch} title="No such mail has reached this server">
              <p>Ask the sender to check your address, and whether they got a bounce.</p>
            </Empty>
          ) : (
            messages.map(({ from, to, steps }, index) => (
              <Story key={index} from={from} about={`to ${to.join(', ')}`} steps={steps.map(explained)} />
            ))
          )
        }
      </Loaded>
    </Section>
  );
}
