/** Which messages are being written. The editor itself is loaded only when there is one. */
import { create } from 'zustand';
import { useMail } from '../mail/store.ts';
import { useSession } from '../session/session.ts';
import { toast } from '../ui/toast.tsx';

export type AnswerKind = 'reply' | 'replyAll' | 'forward';

export type Origin = { kind: 'new'; mailto?: string } | { kind: AnswerKind | 'draft'; emailId: string };

interface Composers {
  open: { key: number; origin: Origin; threadId: string | undefined }[];
  /** The foot of the open conversation, where its answers are written. All others are in the dock. */
  foot?: { threadId: string; element: HTMLElement };
}

export const useComposers = create<Composers>(() => ({ open: [] }));
let lastKey = 0;

export const compose = () => start({ kind: 'new' });
export const composeFromLink = (mailto: string) => start({ kind: 'new', mailto });
export const answer = (emailId: string, kind: AnswerKind) => start({ kind, emailId });
export const editDraft = (emailId: string) => start({ kind: 'draft', emailId });

export function closeComposer(key: number): void {
  useComposers.setState(({ open }) => ({ open: open.filter((each) => each.key !== key) }));
}

function start(origin: Origin): void {
  if (useSession.getState().account.isReadOnly) return toast('The account is read-only.');
  const { open } = useComposers.getState();
  const isOpen = origin.kind !== 'new' && open.some((each) => JSON.stringify(each.origin) === JSON.stringify(origin));
  const threadId = origin.kind === 'new' ? undefined : useMail.getState().emails.get(origin.emailId)?.threadId;
  if (!isOpen) useComposers.setState({ open: [...open, { key: ++lastKey, origin, threadId }] });
}
