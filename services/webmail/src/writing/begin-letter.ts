/** What a composer starts with. */
import { request } from '../server/http.ts';
import { getAll } from '../server/jmap.ts';
import { type Draft, findDraft, loadMessage, type Message, withInlineImages } from '../server/messages.ts';
import type { Address, Identity } from '../server/types.ts';
import { useSession } from '../session/session.ts';
import { fullDate, nameAndAddress } from '../ui/format.ts';
import type { AnswerKind, Origin } from './composers.ts';
import { escapeHtml, type Letter, letterOf, paragraphs, QUOTE_OPENING } from './letter.ts';
import { parseAddresses } from './parse-addresses.ts';
import { signatureOf } from './signature.ts';

export interface Beginning {
  letter: Letter;
  identities: Identity[];
  draft?: Draft;
}

export async function beginLetter(origin: Origin): Promise<Beginning> {
  const identities = (await getAll<Identity>('Identity')).filter(({ email }) => !email.startsWith('*@'));
  const usual = identities.find(({ email }) => email === useSession.getState().account.name) ?? identities[0];
  if (!usual) throw new Error('There is no address to send from. Add one in the settings.');
  if (origin.kind === 'new')
    return { identities, letter: { ...blank(usual), ...(origin.mailto && fromLink(origin.mailto)) } };
  if (origin.kind === 'draft') {
    const draft = await findDraft(origin.emailId);
    return { identities, draft, letter: letterOf(draft, senderOf(usual)) };
  }

  const [message, { groups }] = await Promise.all([
    loadMessage(origin.emailId, 'true'),
    request<{ groups: string[] }>('GET', '/v1/account'),
  ]);
  const identityOf = ({ email }: Address) => identities.find((each) => each.email === email.toLowerCase());
  const addressed = [...(message.from ? [message.from] : []), ...message.to, ...message.cc]
    .map(identityOf)
    .find(Boolean);
  const isOwn = (address: Address) => Boolean(identityOf(address)) && !groups.includes(address.email.toLowerCase());
  const rest = origin.kind === 'forward' ? forwardOf(message) : replyTo(message, origin.kind, isOwn);
  return { identities, letter: { ...blank(addressed ?? usual), ...rest } };
}

export function senderOf({ name, email }: Identity): Address {
  return { name: name || null, email };
}

function blank(identity: Identity): Letter {
  const html = signatureOf(identity);
  return { from: senderOf(identity), to: [], cc: [], bcc: [], subject: '', html, quoteHtml: '', attachments: [] };
}

/** RFC 6068. A plus sign stands for itself there. */
function fromLink(mailto: string): Partial<Letter> {
  const fields = new URLSearchParams(mailto.replace(/^mailto:([^?]*)\??/i, 'to=$1&').replaceAll('+', '%2B'));
  const body = fields.get('body');
  const to = parseAddresses(fields.getAll('to').join(','));
  return { to, subject: fields.get('subject') ?? '', ...(body && { html: paragraphs(body) }) };
}

/** `isOwn` knows the addresses that reach nobody but the user. */
function replyTo(message: Message, kind: AnswerKind, isOwn: (address: Address) => boolean): Partial<Letter> {
  const authors = message.from ? [message.from] : [];
  const askedFor = message.replyTo.length > 0 ? message.replyTo : authors;
  const to = message.labels.includes('SENT') || (askedFor.length > 0 && askedFor.every(isOwn)) ? message.to : askedFor;
  const others = new Map([...message.to, ...message.cc].map((each) => [each.email.toLowerCase(), each]));
  for (const { email } of to) others.delete(email.toLowerCase());
  const { html, images } = quotable(message);
  const opening = escapeHtml(`On ${fullDate(message.receivedAt)}, ${authors.map(nameAndAddress).join()} wrote:`);
  const rule = 'margin:0 0 0 .8ex;border-left:1px solid #ccc;padding-left:1ex';
  return {
    to,
    cc: kind === 'replyAll' ? [...others.values()].filter((each) => !isOwn(each)) : [],
    subject: message.subject.replace(/^(re: *)?/i, 'Re: '),
    inReplyTo: message.id,
    attachments: [...images],
    quoteHtml: `${QUOTE_OPENING}<p>${opening}</p><blockquote type="cite" style="${rule}">${html}</blockquote></div>`,
  };
}

function forwardOf(message: Message): Partial<Letter> {
  const { html, images } = quotable(message);
  const heading = [
    '---------- Forwarded message ----------',
    `From: ${message.from ? nameAndAddress(message.from) : ''}`,
    `Date: ${fullDate(message.receivedAt)}`,
    `Subject: ${message.subject}`,
    `To: ${message.to.map(nameAndAddress).join(', ')}`,
  ];
  return {
    subject: message.subject.replace(/^(fwd: *)?/i, 'Fwd: '),
    attachments: message.attachments.map((file) => (images.has(file) ? file : { ...file, contentId: null })),
    quoteHtml: `${QUOTE_OPENING}<p>${heading.map(escapeHtml).join('<br>')}</p>${html}</div>`,
  };
}

function quotable(message: Message): ReturnType<typeof withInlineImages> {
  if (message.bodyHtml !== null) return withInlineImages(message, ({ contentId }) => `cid:${contentId}`);
  return { html: `<div style="white-space:pre-wrap">${escapeHtml(message.bodyText)}</div>`, images: new Set() };
}
