import { request } from '../server/http.ts';
import { ask } from '../ui/dialog.tsx';
import { nameOf } from '../ui/format.ts';
import { toast } from '../ui/toast.tsx';
import { composeFromLink } from '../writing/composers.ts';
import type { Reading } from './load-reading.ts';

/** By one click where the list allows it (RFC 8058), and else by its mail address or its page (RFC 2369). */
export function Unsubscribe({ reading: { message, verdict, unsubscribeUrls, hasOneClick } }: { reading: Reading }) {
  const urlLike = (start: RegExp) => unsubscribeUrls.find((url) => start.test(url));
  const [mailto, page] = [urlLike(/^mailto:/i), urlLike(/^https?:\/\//i)];
  const list = message.from ? nameOf(message.from) : 'this list';

  async function unsubscribe(): Promise<void> {
    await request('POST', `/v1/messages/${message.id}/unsubscribe`);
    toast(`Unsubscribed from ${list}.`);
  }

  if (hasOneClick && verdict?.sender && urlLike(/^https:\/\//i)) {
    const content = <p>The server will ask {list} to stop sending you these messages.</p>;
    const confirm = () => ask({ title: 'Unsubscribe?', action: 'Unsubscribe', content, onSubmit: unsubscribe });
    return (
      <button className="link" onClick={confirm}>
        Unsubscribe
      </button>
    );
  }
  if (mailto)
    return (
      <button className="link" onClick={() => composeFromLink(mailto)}>
        Unsubscribe
      </button>
    );
  return (
    page && (
      <a className="link" href={page} target="_blank" rel="noopener noreferrer">
        Unsubscribe
      </a>
    )
  );
}
