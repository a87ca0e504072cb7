/** Who really sent a message, and why it was taken for spam. */
import { BadgeCheck, ChevronDown, OctagonAlert, ShieldQuestion } from 'lucide-react';
import { moveToInbox } from '../mail/actions.tsx';
import { useSession } from '../session/session.ts';
import { fullDate, nameAndAddress, nameOf } from '../ui/format.ts';
import type { Reading, Verdict } from './load-reading.ts';

export function Provenance({ reading: { message, verdict, wasDelivered } }: { reading: Reading }) {
  const ownAddress = useSession((session) => session.account.name);
  const { from, replyTo, to, cc, bcc } = message;
  const names = [...to, ...cc, ...bcc].map((each) => (each.email === ownAddress ? 'me' : nameOf(each)));
  const fields = Object.entries({ From: from ? [from] : [], 'Reply to': replyTo, To: to, Cc: cc, Bcc: bcc });
  const proof = wasDelivered ? proofOf(from?.email.toLowerCase() ?? '', verdict) : undefined;
  return (
    <details className="provenance">
      <summary>
        <span className="provenance-to">to {names.join(', ') || 'undisclosed recipients'}</span>
        <ChevronDown size={14} />
        {proof && (
          <span className={proof.isAuthor ? 'proof good' : 'proof'}>
            {proof.isAuthor ? <BadgeCheck size={14} /> : <ShieldQuestion size={14} />} {proof.short}
          </span>
        )}
      </summary>
      <dl>
        {fields.map(
          ([name, list]) =>
            list.length > 0 && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{list.map(nameAndAddress).join(', ')}</dd>
              </div>
            ),
        )}
        <div>
          <dt>Date</dt>
          <dd>{fullDate(message.receivedAt)}</dd>
        </div>
        {proof && (
          <div>
            <dt>Sender</dt>
            <dd>{proof.long}</dd>
          </div>
        )}
      </dl>
    </details>
  );
}

function proofOf(author: string, verdict: Verdict | undefined) {
  const sender = verdict?.sender;
  if (!sender) return { isAuthor: false, short: 'Not verified', long: 'Nothing proves who sent this message.' };
  const isAuthor = author === sender || author.endsWith(`@${sender}`) || author.endsWith(`.${sender}`);
  if (isAuthor) return { isAuthor, short: `Verified: ${sender}`, long: `It is proven to come from ${sender}.` };
  return { isAuthor, short: `via ${sender}`, long: `It was sent by ${sender}. Nothing proves the From address.` };
}

export function SpamReasons({ verdict, threadId }: { verdict: Verdict | undefined; threadId: string }) {
  const reasons = verdict?.isJunk ? verdict.reasons.filter(({ score }) => score > 0) : [];
  return (
    <div className="notice warning">
      <OctagonAlert size={18} />
      <div>
        <strong>Why is this in Spam?</strong>
        <ul>
          {reasons.map(({ text }, index) => (
            <li key={index}>{text}</li>
          ))}
          {reasons.length === 0 && <li>You, or one of your filters, moved it here.</li>}
        </ul>
      </div>
      <button className="button" onClick={() => moveToInbox([threadId])}>
        Report not spam
      </button>
    </div>
  );
}
