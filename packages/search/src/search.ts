import { type AccountRef, type EmailFilter, type EmailRef, type Mailstore, readInBatches } from '@postern/mailstore';
import { parseMessage } from '@postern/mime';
import { PosternError } from '@postern/platform';
import { containsFragment } from './contains-fragment.ts';
import { flatten, type Fragment, isEmailFilter, isIndexFilter, leavesOf, type SearchFilter } from './filter.ts';
import type { Candidates, Indexer } from './indexer.ts';
import { readForText } from './read-for-text.ts';
import { hasSought, type Snippet, snippetOf } from './snippets.ts';

const MAX_TOKENS = 500;
const READING_PAGE = 1000;
const MAX_READING_MS = 45_000;

/** Every protocol's way to search. The index finds text; labels, keywords and paging are left to the mailstore. */
export class Search {
  readonly #mailstore: Mailstore;
  readonly #indexer: Indexer;

  constructor(mailstore: Mailstore, indexer: Indexer) {
    this.#mailstore = mailstore;
    this.#indexer = indexer;
  }

  /** The filter with its text conditions replaced by the emails that meet them, ready for `queryEmails`. */
  async resolve(account: AccountRef, filter: SearchFilter): Promise<EmailFilter> {
    if (isEmailFilter(filter)) return filter;
    checkSize(filter);
    return this.#resolve(account, flatten(filter));
  }

  /** Where the filter's words are in each of some emails. Those that do not exist are left out. */
  async snippets(
    account: AccountRef,
    keys: number[],
    filter: SearchFilter,
  ): Promise<{ email: EmailRef; snippet: Snippet }[]> {
    checkSize(filter);
    const reader = this.#mailstore.reader(account);
    const emails = await reader.emails(keys);
    if (!hasSought(filter)) return emails.map((email) => ({ email, snippet: { subject: null, preview: null } }));
    const found: { email: EmailRef; snippet: Snippet }[] = [];
    const visit = (email: EmailRef, raw: Buffer) =>
      found.push({ email, snippet: snippetOf(parseMessage(raw), filter) });
    await readInBatches(reader, emails, visit, (batch) => readForText(this.#mailstore.shelf(account.shard), batch));
    return found;
  }

  /** What the index alone can say of a fragment. It is exact for one run of letters and digits outside other headers. */
  findFragment(account: AccountRef, fragment: Fragment): Promise<Candidates> {
    return this.#indexer.findFragment(account, fragment);
  }

  /** The keys of exactly the emails that hold a fragment, reading those of which the index is unsure. */
  async findContaining(account: AccountRef, fragment: Fragment): Promise<number[]> {
    const { keys, unsure } = await this.findFragment(account, fragment);
    const reader = this.#mailstore.reader(account);
    const deadline = Date.now() + MAX_READING_MS;
    for (let start = 0; start < unsure.length; start += READING_PAGE) {
      if (Date.now() > deadline) {
        throw new PosternError('searchUnavailable', 'Too many messages would have to be read. Search for rarer text.');
      }
      const emails = await reader.emails(unsure.slice(start, start + READING_PAGE));
      await readInBatches(reader, emails, (email, raw) => {
        if (containsFragment(parseMessage(raw), fragment)) keys.push(email.key);
      });
    }
    return keys;
  }

  async #resolve(account: AccountRef, filter: SearchFilter): Promise<EmailFilter> {
    if (isEmailFilter(filter)) return filter;
    if (isIndexFilter(filter)) {
      const hits = await this.#indexer.find(account, filter);
      return { kind: 'keys', keys: hits.keys, hits };
    }
    if (filter.kind === 'contains') return { kind: 'keys', keys: await this.findContaining(account, filter.fragment) };
    if (filter.kind === 'not') return { kind: 'not', operand: await this.#resolve(account, filter.operand) };

    // All that the index can answer goes to it as one question.
    const { kind, operands } = filter;
    const together: SearchFilter = { kind, operands: operands.filter(isIndexFilter) };
    const resolved: EmailFilter[] = [];
    for (const operand of [together, ...operands.filter((each) => !isIndexFilter(each))]) {
      resolved.push(await this.#resolve(account, operand));
    }
    return { kind, operands: resolved };
  }
}

function checkSize(filter: SearchFilter): void {
  const tokens = leavesOf(filter).flatMap((leaf) => (leaf.kind === 'phrase' ? leaf.tokens : []));
  if (tokens.length > MAX_TOKENS) throw new PosternError('badQuery', `A search can have ${MAX_TOKENS} words.`);
}
