import { command } from '../command.ts';
import { findMessages } from '../search/find-messages.ts';
import { sortMessages } from '../search/sort-messages.ts';
import { parseSort } from '../syntax/search.ts';
import { formatResult } from './search.ts';

/** RFC 5256 §3. */
export const sort = command({
  state: 'selected',
  takesUids: true,
  holdsExpunges: true,
  parse: parseSort,
  async run(session, { order, ...criteria }, call) {
    if (criteria.hasModseq) session.useCondstore();
    const sorted = await sortMessages(session, await findMessages(session, criteria.key), order);
    session.untagged(formatResult('SORT', sorted, criteria, call));
  },
});
