import { jmap } from '../server/jmap.ts';
import { loadMessage, type Message } from '../server/messages.ts';

export interface Verdict {
  isJunk: boolean;
  /** The domain or address that is proven to have sent the message. */
  sender: string | null;
  reasons: { code: string; score: number; text: string }[];
}

/** A message, and what is known about it. */
export interface Reading {
  message: Message;
  verdict: Verdict | undefined;
  /** False for what the user wrote or imported, which no sender check has seen. */
  wasDelivered: boolean;
  unsubscribeUrls: string[];
  hasOneClick: boolean;
}

const URLS = 'header:List-Unsubscribe:asURLs';
const POST = 'header:List-Unsubscribe-Post:asText';
const DELIVERED = 'header:Delivered-To:asText';

type Headers = { [URLS]: string[] | null; [POST]: string | null; [DELIVERED]: string | null };

export async function loadReading(id: string, showsImages: boolean): Promise<Reading> {
  const [message, [verdicts, emails]] = await Promise.all([
    loadMessage(id, showsImages ? 'proxy' : 'false'),
    jmap<[{ list: Verdict[] }, { list: Headers[] }]>([
      ['SpamVerdict/get', { ids: [id] }],
      ['Email/get', { ids: [id], properties: [URLS, POST, DELIVERED] }],
    ]),
  ]);
  const [headers] = emails.list;
  return {
    message,
    verdict: verdicts.list[0],
    wasDelivered: Boolean(headers?.[DELIVERED]),
    unsubscribeUrls: headers?.[URLS] ?? [],
    hasOneClick: /one-click/i.test(headers?.[POST] ?? ''),
  };
}
