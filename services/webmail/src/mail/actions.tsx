/** What a user can do to conversations. Each takes thread ids. */
import { useSession } from '../session/session.ts';
import { call, PER_CALL, set } from '../server/jmap.ts';
import type { Email, Flags, Mailbox } from '../server/types.ts';
import { ask } from '../ui/dialog.tsx';
import { counted } from '../ui/format.ts';
import { attempt, toast } from '../ui/toast.tsx';
import { changeEmails, withFlags } from './change-emails.ts';
import { catchUp, inOrder } from './refresh.ts';
import { conversationOf, useMail } from './store.ts';
import { isDiscardView, isLabel, PROMOTIONS, titleOf, withRole } from './views.ts';

export function archive(threadIds: string[]): void {
  withMailbox('archive', (archiveId) => {
    const inbox = idOf('inbox');
    const emails = emailsOf(threadIds).filter(({ mailboxIds }) => inbox in mailboxIds);
    const edit = ({ mailboxIds }: Email) => ({
      mailboxIds: withFlags(mailboxIds, { [inbox]: false, [archiveId]: true }),
    });
    changeEmails(emails, edit, `${subjectOf(threadIds)} archived.`);
  });
}

export function trash(threadIds: string[]): void {
  const { view } = useMail.getState();
  if (view && isDiscardView(view)) return deleteForever(threadIds);
  const isDrafts = view?.mailbox?.role === 'drafts';
  const emails = emailsOf(threadIds).filter((email) => !isDrafts || view.holds(email));
  const notice = `${isDrafts ? counted(emails.length, 'draft') : subjectOf(threadIds)} moved to Trash.`;
  withMailbox('trash', (trashId) => changeEmails(emails, () => ({ mailboxIds: only(trashId) }), notice));
}

export function reportSpam(threadIds: string[]): void {
  withMailbox('junk', (junkId) => {
    const edit = ({ keywords }: Email) => ({
      mailboxIds: only(junkId),
      keywords: withFlags(keywords, { $junk: true, $notjunk: false }),
    });
    moveReceived(threadIds, edit, viewedLabelIds(), `${subjectOf(threadIds)} marked as spam.`);
  });
}

/** Out of the mailbox on view, and out of the Inbox, Archive, Spam and Trash. Other labels stay. */
export function moveTo(threadIds: string[], target: Mailbox): void {
  const labelIds = target.role === 'inbox' ? [] : viewedLabelIds();
  const leaving = cleared([...['inbox', 'archive', 'junk', 'trash'].map(idOf), ...labelIds]);
  const ownAddress = useSession.getState().account.name;

  function edit({ mailboxIds, keywords, from }: Email): Partial<Email> {
    const moved = withFlags(mailboxIds, { ...leaving, [target.id]: true });
    if (idOf('junk') in mailboxIds)
      return { mailboxIds: moved, keywords: withFlags(keywords, { $junk: false, $notjunk: true }) };
    // What the user wrote goes from the Trash back to where it was.
    const isOwn = idOf('trash') in mailboxIds && from?.[0]?.email === ownAddress;
    const home = isOwn ? idOf(keywords.$draft ? 'drafts' : 'sent') : '';
    return { mailboxIds: home ? withFlags(moved, { [home]: true }) : moved };
  }
  moveReceived(threadIds, edit, labelIds, `${subjectOf(threadIds)} moved to ${titleOf(target)}.`);
}

/** The user's own replies stay in Sent, and only leave these labels. */
function moveReceived(threadIds: string[], edit: (email: Email) => Partial<Email>, labelIds: string[], notice: string) {
  const received = new Set(receivedOf(threadIds));
  const unlabel = ({ mailboxIds }: Email) => ({ mailboxIds: withFlags(mailboxIds, cleared(labelIds)) });
  changeEmails(emailsOf(threadIds), (email) => (received.has(email) ? edit(email) : unlabel(email)), notice);
}

export function moveToInbox(threadIds: string[]): void {
  const inbox = withRole(useMail.getState().mailboxes, 'inbox');
  if (inbox) moveTo(threadIds, inbox);
}

export function setLabel(threadIds: string[], label: Pick<Mailbox, 'id' | 'name'>, isOn: boolean): void {
  withMailbox('archive', (archiveId) => {
    function edit(email: Email): Partial<Email> {
      const mailboxIds = withFlags(email.mailboxIds, { [label.id]: isOn });
      return { mailboxIds: Object.keys(mailboxIds).length > 0 ? mailboxIds : only(archiveId) };
    }
    changeEmails(
      emailsOf(threadIds),
      edit,
      `${subjectOf(threadIds)} ${isOn ? 'added to' : 'removed from'} “${label.name}”.`,
    );
  });
}

/** A conversation is starred through its newest message. */
export function toggleStar(threadIds: string[]): void {
  const conversations = threadIds.map((threadId) => emailsOf([threadId]));
  const unstarred = conversations.filter((emails) => !emails.some(({ keywords }) => keywords.$flagged));
  if (unstarred.length === 0) return setKeyword(conversations.flat(), '$flagged', false);
  const newest = unstarred.flatMap((emails) => emails.slice(-1));
  setKeyword(newest, '$flagged', true);
}

export function markRead(threadIds: string[], isRead: boolean): void {
  const emails = isRead ? emailsOf(threadIds) : threadIds.flatMap((threadId) => receivedOf([threadId]).slice(-1));
  setKeyword(emails, '$seen', isRead, `${subjectOf(threadIds)} marked as ${isRead ? 'read' : 'unread'}.`);
}

export function setPromotion(threadIds: string[], isOn: boolean): void {
  const notice = `${subjectOf(threadIds)} moved to ${isOn ? 'Promotions' : 'Primary'}.`;
  setKeyword(emailsOf(threadIds), PROMOTIONS, isOn, notice);
}

export function setKeyword(emails: Email[], keyword: string, isOn: boolean, notice?: string): void {
  changeEmails(emails, ({ keywords }) => ({ keywords: withFlags(keywords, { [keyword]: isOn }) }), notice);
}

export function emptyMailbox(mailbox: Mailbox): void {
  const { id, totalEmails } = mailbox;
  confirmDeletion(`Empty ${titleOf(mailbox)}?`, totalEmails, async () => {
    const ids: string[] = [];
    for (let position = 0; position < totalEmails; position += PER_CALL) {
      const args = { filter: { inMailbox: id }, position, limit: PER_CALL };
      ids.push(...(await call<{ ids: string[] }>('Email/query', args)).ids);
    }
    return ids;
  });
}

function deleteForever(threadIds: string[]): void {
  const { view } = useMail.getState();
  const ids = emailsOf(threadIds).flatMap((email) => (view?.holds(email) ? email.id : []));
  confirmDeletion('Delete forever?', ids.length, async () => ids);
}

function confirmDeletion(title: string, count: number, findIds: () => Promise<string[]>): void {
  async function destroy(): Promise<void> {
    const ids = await findIds();
    while (ids.length > 0) await set('Email', { destroy: ids.splice(0, PER_CALL) });
    useMail.setState({ selected: new Set() });
    toast(`${counted(count, 'message')} deleted forever.`);
  }
  const content = <p>{counted(count, 'message')} will be deleted. This cannot be undone.</p>;
  ask({ title, content, action: 'Delete forever', isDangerous: true, onSubmit: () => inOrder(destroy) });
}

function emailsOf(threadIds: string[]): Email[] {
  const state = useMail.getState();
  return threadIds.flatMap((threadId) => conversationOf(state, threadId));
}

/** Without the user's own replies, unless a conversation has nothing else. */
function receivedOf(threadIds: string[]): Email[] {
  const own = [idOf('sent'), idOf('drafts')];
  return threadIds.flatMap((threadId) => {
    const emails = emailsOf([threadId]);
    const received = emails.filter(({ mailboxIds }) => !own.some((id) => id in mailboxIds));
    return received.length > 0 ? received : emails;
  });
}

/** Another client may have removed the mailbox with this role; it is then made again. */
function withMailbox(role: string, act: (id: string) => void): void {
  if (idOf(role)) return act(idOf(role));
  const name = role.charAt(0).toUpperCase() + role.slice(1);
  const namesake = useMail.getState().mailboxes.find((each) => each.name === name && each.parentId === null);
  const change = namesake ? { update: { [namesake.id]: { role } } } : { create: { made: { name, role } } };
  attempt(
    set('Mailbox', change)
      .then(({ created }) => act(namesake?.id ?? created?.made?.id ?? ''))
      .finally(catchUp),
  );
}

function idOf(role: string): string {
  return withRole(useMail.getState().mailboxes, role)?.id ?? '';
}

function viewedLabelIds(): string[] {
  const viewed = useMail.getState().view?.mailbox;
  return viewed && isLabel(viewed) ? [viewed.id] : [];
}

function cleared(ids: string[]): Record<string, boolean> {
  return Object.fromEntries(ids.map((id) => [id, false]));
}

function only(id: string): Flags {
  return { [id]: true };
}

function subjectOf(threadIds: string[]): string {
  return threadIds.length === 1 ? 'Conversation' : counted(threadIds.length, 'conversation');
}
