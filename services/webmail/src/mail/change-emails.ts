/** Changes to labels and keywords: shown at once, sent in order, and taken back if the server refuses or the user undoes. */
import { messageOf } from '../server/http.ts';
import { PER_CALL, set } from '../server/jmap.ts';
import type { Email, Flags } from '../server/types.ts';
import { toast } from '../ui/toast.tsx';
import { inOrder } from './refresh.ts';
import { isInView, useMail } from './store.ts';

type Change = [before: Email, after: Email];

/** With a `notice`, the user is told and can undo. */
export function changeEmails(emails: Email[], edit: (email: Email) => Partial<Email>, notice?: string): void {
  const changes = emails
    .map((email): Change => [email, { ...email, ...edit(email) }])
    .filter((change) => Object.keys(patchOf(change)).length > 0);
  if (changes.length === 0) return;
  const reversal = changes.map(([before, after]): Change => [after, before]);
  const earlier = useMail.getState();

  show(changes);
  dropRows(new Set(changes.map(([{ threadId }]) => threadId)));
  if (notice) toast(notice, undo);
  send(changes, takeBack);

  function takeBack(): void {
    const { view, threads, emails: held } = useMail.getState();
    if (view === earlier.view) {
      const known = {
        threads: new Map([...earlier.threads, ...threads]),
        emails: new Map([...earlier.emails, ...held]),
      };
      useMail.setState({ rows: earlier.rows, ...known });
    }
    show(reversal);
  }

  function undo(): void {
    takeBack();
    toast('Undone.', undefined, 3);
    send(reversal, () => show(changes));
  }
}

function send(changes: Change[], onFailure: () => void): void {
  const write = async () => {
    for (let start = 0; start < changes.length; start += PER_CALL) {
      const patches = changes.slice(start, start + PER_CALL).map((change) => [change[0].id, patchOf(change)] as const);
      await set('Email', { update: Object.fromEntries(patches) });
    }
  };
  void inOrder(() =>
    write().catch((error: unknown) => {
      onFailure();
      toast(`The change was not saved. ${messageOf(error)}`);
    }),
  );
}

function show(changes: Change[]): void {
  const emails = new Map(useMail.getState().emails);
  for (const [, after] of changes) emails.set(after.id, after);
  useMail.setState({ emails });
}

function dropRows(threadIds: Set<string>): void {
  // Only the server can tell whether a search still finds them, and a tick must never outlive its row.
  useMail.setState(({ view, selected }) => (view?.isUncertain ? { selected: selected.difference(threadIds) } : {}));
  const state = useMail.getState();
  const gone = new Set([...threadIds].filter((threadId) => !isInView(state, threadId)));
  if (gone.size === 0 || !state.rows) return;
  // When the whole list was selected, the rows that were never loaded go too.
  const rows = gone.size >= state.rows.length ? [] : [...state.rows].filter((row) => !row || !gone.has(row.threadId));
  useMail.setState({ rows, selected: state.selected.difference(gone) });
}

/** Only the differences (RFC 8620 §5.3), so that what another client did meanwhile stands. */
function patchOf([before, after]: Change): Record<string, true | null> {
  const patch: Record<string, true | null> = {};
  for (const field of ['mailboxIds', 'keywords'] as const) {
    for (const key of Object.keys({ ...before[field], ...after[field] })) {
      if (before[field][key] !== after[field][key]) patch[`${field}/${key}`] = after[field][key] ?? null;
    }
  }
  return patch;
}

/** The flags with some set and some cleared. */
export function withFlags(flags: Flags, changes: Record<string, boolean>): Flags {
  const kept = Object.entries({ ...flags, ...changes }).filter(([, isSet]) => isSet);
  return Object.fromEntries(kept.map(([key]) => [key, true]));
}
