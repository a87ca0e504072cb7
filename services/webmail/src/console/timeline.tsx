import { getRouteApi } from '@tanstack/react-router';
import { MailSearch } from 'lucide-react';
import { request, withQuery } from '../server/http.ts';
import { Field, Form } from '../ui/form.tsx';
import { Section } from '../ui/page.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { type Step, Story } from '../ui/story.tsx';
import { useLoad } from '../ui/use-load.ts';

type TraceEvent = Step & { queueId?: string; messageId?: string; from?: string; to?: string[]; client?: string };

const route = getRouteApi('/console/$section');

export function Timeline() {
  const { q = '' } = route.useSearch();
  const navigate = route.useNavigate();
  return (
    <Section
      title="A message’s timeline"
      hint="Every step from the first RCPT to the last delivery. It holds no subjects or content."
      isFull
    >
      <Form
        action="Trace"
        className="inline-form"
        onSubmit={({ text }) => navigate({ search: { q: text('q').trim() } })}
      >
        <Field key={q} label="Queue id, Message-ID or address" name="q" type="search" defaultValue={q} required />
      </Form>
      {q && <Stories key={q} q={q} />}
    </Section>
  );
}

function Stories({ q }: { q: string }) {
  const load = useLoad(() => request<{ events: TraceEvent[] }>('GET', withQuery('/v1/admin/trace', { q })), q, 5000);
  return (
    <Loaded load={load}>
      {({ events }) => {
        if (events.length === 0) return <Empty icon={MailSearch} title="No message matches" />;
        const stories = [...Map.groupBy(events, (event) => event.queueId ?? event).values()].reverse();
        return stories.map((story, index) => {
          const { from, queueId, messageId, client } = story[0] ?? {};
          const about = [queueId, messageId && `<${messageId}>`, client].filter(Boolean).join(' · ');
          const steps = story.map((step) => ({
            ...step,
            detail: [[...new Set(step.to)].join(', '), step.detail].filter(Boolean).join(': '),
          }));
          return <Story key={index} from={from} about={about} steps={steps} />;
        });
      }}
    </Loaded>
  );
}
