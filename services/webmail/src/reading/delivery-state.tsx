import { Clock } from 'lucide-react';
import { useMail } from '../mail/store.ts';
import { jmap, resultOf } from '../server/jmap.ts';
import { fullDate } from '../ui/format.ts';
import { attempt } from '../ui/toast.tsx';
import { useLoad } from '../ui/use-load.ts';
import { cancelSending } from '../writing/submission.ts';

interface Submission {
  id: string;
  sendAt: string;
  undoStatus: 'pending' | 'final' | 'canceled';
  deliveryStatus: Record<string, { smtpReply: string; delivered: keyof typeof WORDS }> | null;
}

/** RFC 8621 §7. "unknown" is said of mail that the next server has taken. */
const WORDS = { queued: 'Waiting', yes: 'Delivered', unknown: 'Sent', no: 'Failed' };
const TONES = { queued: 'warn', yes: 'good', unknown: 'good', no: 'bad' };

/** What has become of a sent message, for each recipient. */
export function DeliveryState({ emailId }: { emailId: string }) {
  const news = useMail((state) => state.news);
  const { value: submission } = useLoad(() => loadSubmission(emailId), news);
  if (!submission) return null;

  if (submission.undoStatus === 'pending' && Date.parse(submission.sendAt) > Date.now()) {
    return (
      <p className="notice">
        <Clock size={17} />
        <span>To be sent {fullDate(submission.sendAt)}</span>
        <button className="link" onClick={() => attempt(cancelSending(submission.id, emailId))}>
          Cancel sending
        </button>
      </p>
    );
  }
  return (
    <ul className="deliveries" aria-label="Delivery">
      {Object.entries(submission.deliveryStatus ?? {}).map(([address, { delivered, smtpReply }]) => (
        <li key={address}>
          <span className={`status ${TONES[delivered]}`}>{WORDS[delivered]}</span> {address}
          {TONES[delivered] !== 'good' && <small>{smtpReply}</small>}
        </li>
      ))}
    </ul>
  );
}

async function loadSubmission(emailId: string): Promise<Submission | undefined> {
  const [, { list }] = await jmap<[unknown, { list: Submission[] }]>([
    ['EmailSubmission/query', { filter: { emailIds: [emailId] } }],
    ['EmailSubmission/get', { '#ids': resultOf(0, 'EmailSubmission/query', '/ids') }],
  ]);
  return list.find(({ undoStatus }) => undoStatus !== 'canceled');
}
