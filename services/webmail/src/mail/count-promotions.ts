import { jmap } from '../server/jmap.ts';
import { useMail } from './store.ts';
import { PROMOTIONS, withRole } from './views.ts';

/** Counting takes the server a pass over the Inbox, so it gets at most this share of the time. */
const DUTY = 0.1;

let isRunning = false;
let isWanted = false;

/** Updates the counts of the Promotions tab, in the background. */
export function countPromotions(onNewTotal: () => void): void {
  isWanted = true;
  if (!isRunning) void run(onNewTotal);
}

async function run(onNewTotal: () => void): Promise<void> {
  isRunning = true;
  while (isWanted) {
    isWanted = false;
    const start = performance.now();
    const { total } = useMail.getState().promotions;
    await count().catch(() => {}); // The list shows that the server is away.
    if (useMail.getState().promotions.total !== total) onNewTotal();
    await new Promise((resolve) => setTimeout(resolve, (performance.now() - start) / DUTY));
  }
  isRunning = false;
}

async function count(): Promise<void> {
  const filter = { inMailbox: withRole(useMail.getState().mailboxes, 'inbox')?.id, hasKeyword: PROMOTIONS };
  const query = { collapseThreads: true, limit: 0, calculateTotal: true };
  const [all, unread] = await jmap<[{ total: number }, { total: number }]>([
    ['Email/query', { ...query, filter }],
    ['Email/query', { ...query, filter: { ...filter, notKeyword: '$seen' } }],
  ]);
  useMail.setState({ promotions: { total: all.total, unread: unread.total } });
}
