import { Link } from '@tanstack/react-router';
import { CircleCheck, EllipsisVertical } from 'lucide-react';
import { useState } from 'react';
import { request, withQuery } from '../server/http.ts';
import { ask } from '../ui/dialog.tsx';
import { counted, duration, shortDate } from '../ui/format.ts';
import { Menu, MenuItem } from '../ui/menu.tsx';
import { Section, Table } from '../ui/page.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Status } from '../ui/story.tsx';
import { attempt, toast } from '../ui/toast.tsx';
import { useLoad } from '../ui/use-load.ts';

const REFRESH_MS = 2000;
const STATES = ['queued', 'sending', 'deferred', 'held', 'scheduled'] as const;
const ACTIONS = { retry: 'Retry now', hold: 'Hold', release: 'Release', bounce: 'Bounce', remove: 'Remove' };

type Moment = string | number;
type Destination = { destination: string; oldestAt: Moment | null; lastError: string | null } & Record<
  (typeof STATES)[number],
  number
>;

interface Queued {
  queueId: string;
  direction: string;
  state: string;
  acceptedAt: Moment;
  from: string;
  to: string[];
  lastError: string | null;
  nextTryAt: Moment | null;
}

export function Queue() {
  const [destination, setDestination] = useState('');
  const load = useLoad(() => loadQueue(destination), destination, REFRESH_MS);
  return (
    <Loaded load={load}>
      {({ destinations, messages, hasMore }) =>
        destinations.length + messages.length === 0 ? (
          <Empty icon={CircleCheck} title="The queue is empty">
            <p>Mail that is waiting, held or parked appears here at once.</p>
          </Empty>
        ) : (
          <>
            {destinations.length > 0 && (
              <Section
                title="Destinations"
                hint="Recipients that are still to be reached. Choose one to see its messages."
                isFull
              >
                <Table
                  label="Destinations"
                  columns={['Destination', 'Queued', 'Sending', 'Deferred', 'Held', 'Scheduled', 'Oldest', '(Actions)']}
                >
                  {destinations.map((each) => (
                    <tr key={each.destination}>
                      <td>
                        <button className="link" onClick={() => setDestination(each.destination)}>
                          {each.destination}
                        </button>
                        <small>{each.lastError}</small>
                      </td>
                      {STATES.map((state) => (
                        <td key={state}>{each[state].toLocaleString()}</td>
                      ))}
                      <td>{each.oldestAt && ageOf(each.oldestAt)}</td>
                      <td>
                        <Actions
                          name={each.destination}
                          selection={{ destination: each.destination }}
                          onDone={load.reload}
                        />
                      </td>
                    </tr>
                  ))}
                </Table>
              </Section>
            )}
            <Section
              title={destination ? `Messages for ${destination}` : 'Messages'}
              hint={hasMore ? `The first ${messages.length}.` : undefined}
              isFull
            >
              {destination && (
                <button className="link choice" onClick={() => setDestination('')}>
                  Show all
                </button>
              )}
              <Table label="Messages" columns={['Message', 'Recipients', 'State', 'Age', 'Next try', '(Actions)']}>
                {messages.map((message) => (
                  <MessageRow key={message.queueId} message={message} onDone={load.reload} />
                ))}
              </Table>
            </Section>
          </>
        )
      }
    </Loaded>
  );
}

function MessageRow({ message, onDone }: { message: Queued; onDone: () => void }) {
  const { queueId, direction, from, to, state, lastError, acceptedAt, nextTryAt } = message;
  return (
    <tr>
      <td>
        <Link className="link" to="/console/$section" params={{ section: 'timeline' }} search={{ q: queueId }}>
          {queueId}
        </Link>
        <small>
          {direction}, from {from || '<>'}
        </small>
      </td>
      <td>
        {to[0]}
        {to.length > 1 && <small>and {to.length - 1} more</small>}
      </td>
      <td>
        <Status kind={state} />
        <small>{lastError}</small>
      </td>
      <td>{ageOf(acceptedAt)}</td>
      <td>{nextTryAt && shortDate(nextTryAt)}</td>
      <td>
        <Actions name={queueId} selection={{ ids: [queueId] }} onDone={onDone} />
      </td>
    </tr>
  );
}

function Actions({ name, selection, onDone }: { name: string; selection: object; onDone: () => void }) {
  const post = (action: string, dryRun: boolean) =>
    request<{ messages: number }>('POST', '/v1/admin/queue/actions', { action, dryRun, ...selection });

  async function run(action: string, label: string): Promise<void> {
    toast(`${label}: ${counted((await post(action, false)).messages, 'message')}.`);
    onDone();
  }

  async function choose(action: string, label: string): Promise<void> {
    if (action !== 'bounce' && action !== 'remove') return run(action, label);
    const { messages } = await post(action, true);
    const content = (
      <p>
        This mail will never be delivered, and its senders {action === 'bounce' ? 'get a bounce' : 'get no bounce'}.
      </p>
    );
    ask({
      title: `${label} ${counted(messages, 'message')}?`,
      action: label,
      isDangerous: true,
      content,
      onSubmit: () => run(action, label),
    });
  }

  return (
    <Menu label={`Actions for ${name}`} face={<EllipsisVertical size={18} />}>
      {Object.entries(ACTIONS).map(([action, label]) => (
        <MenuItem key={action} onSelect={() => attempt(choose(action, label))}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}

async function loadQueue(destination: string) {
  const [totals, listing] = await Promise.all([
    request<{ destinations: Destination[] }>('GET', '/v1/admin/destinations'),
    request<{ messages: Queued[]; hasMore: boolean }>('GET', withQuery('/v1/admin/queue', { destination, limit: 50 })),
  ]);
  return { ...totals, ...listing };
}

function ageOf(moment: Moment): string {
  return duration(Math.max(0, Date.now() - new Date(moment).getTime()));
}
