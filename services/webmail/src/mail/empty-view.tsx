import { Archive, FilePen, Inbox, type LucideIcon, Search, Send, ShieldCheck, Star, Tag, Trash2 } from 'lucide-react';
import { useSession } from '../session/session.ts';
import { Empty } from '../ui/states.tsx';
import type { View } from './views.ts';

const WORDS: Record<string, [icon: LucideIcon, title: string, hint: string]> = {
  promotions: [Tag, 'No promotions', 'Offers and marketing mail wait here, and stay out of your unread count.'],
  starred: [Star, 'Nothing is starred', 'Star a conversation to find it again here.'],
  sent: [Send, 'Nothing sent yet', 'Press C to write a message.'],
  drafts: [FilePen, 'No drafts', 'A message saves itself here while you write it.'],
  archive: [Archive, 'Nothing is archived', 'Archiving clears a conversation from the Inbox, and keeps it.'],
  all: [Inbox, 'No mail yet', 'Everything outside Spam and Trash is listed here.'],
  junk: [ShieldCheck, 'No spam', 'Suspicious mail lands here, with the reason why.'],
  trash: [Trash2, 'The Trash is empty', 'Deleted conversations are kept here for 30 days.'],
  search: [Search, 'No messages match', 'Try fewer words, or add in:anywhere to look in Spam and Trash too.'],
};

export function EmptyView({ view }: { view: View }) {
  const address = useSession((session) => session.account.name);
  const [icon, title, hint] =
    view.name === 'inbox'
      ? [Inbox, 'You are all caught up', `Mail to ${address} appears here as it arrives.`]
      : (WORDS[view.name] ?? [Tag, 'Nothing has this label', 'Select a conversation and press L to label it.']);
  return (
    <Empty icon={icon} title={title}>
      <p>{hint}</p>
    </Empty>
  );
}
