import { createStore, type StoreApi } from 'zustand';
import { messageOf, request, ServerError } from '../server/http.ts';
import type { Draft } from '../server/messages.ts';
import { compositionOf, type Letter, letterOf } from './letter.ts';

const PAUSE_MS = 1000;
const RETRY_MS = 5000;

export interface DraftState {
  letter: Letter;
  /** The version on the server that `letter` builds on. */
  draft?: Draft;
  isSaved: boolean;
  failure?: string;
  /** Another window saved this (or, if null, sent or deleted the draft). Nothing is saved until the user has chosen. */
  rival?: Draft | null;
  /** Counts the times that the text was replaced from outside the editor. */
  edition: number;
}

/** Saves a letter as it is written, one version after another, and never over a version that it has not seen. */
export class DraftKeeper {
  readonly store: StoreApi<DraftState>;
  #saving: Promise<unknown> = Promise.resolve();
  #timer: number | undefined;

  constructor(letter: Letter, draft: Draft | undefined) {
    this.store = createStore<DraftState>(() => ({ letter, draft, isSaved: true, edition: 0 }));
  }

  edit(changes: Partial<Letter>): void {
    this.store.setState(({ letter }) => ({ letter: { ...letter, ...changes }, isSaved: false }));
    this.#saveIn(PAUSE_MS);
  }

  /** An edit whose text does not come from the editor, which must then start again from it. */
  rewrite(changes: Partial<Letter>): void {
    this.edit(changes);
    this.store.setState(({ edition }) => ({ edition: edition + 1 }));
  }

  /** Resolves with a version that holds all that was written before the call. */
  save(): Promise<Draft> {
    clearTimeout(this.#timer);
    const saved = this.#saving.then(() => this.#write());
    this.#saving = saved.catch(() => {});
    return saved;
  }

  async discard(): Promise<void> {
    await this.#saving;
    clearTimeout(this.#timer);
    const { draft, rival } = this.store.getState();
    if (draft && rival === undefined)
      await request('DELETE', `/v1/drafts/${draft.id}?version=${draft.version}`).catch(unlessRivalled);
    this.store.setState({ isSaved: true });
  }

  /** With `both`, this window's text becomes a draft of its own. */
  choose(winner: 'mine' | 'theirs' | 'both'): void {
    const { letter, rival, edition } = this.store.getState();
    if (winner === 'theirs' && rival) {
      return this.store.setState({
        letter: letterOf(rival, letter.from),
        draft: rival,
        rival: undefined,
        isSaved: true,
        edition: edition + 1,
      });
    }
    // The files of our version went with it, and live on in the rival.
    const attachments = letter.attachments.map((file) => {
      const twin = rival?.attachments.find(({ filename, size }) => filename === file.filename && size === file.size);
      return twin ?? file;
    });
    const draft = winner === 'mine' ? (rival ?? undefined) : undefined;
    this.store.setState({ letter: { ...letter, attachments }, draft, rival: undefined });
    this.#saveIn(0);
  }

  #saveIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => void this.save().catch(() => {}), ms); // The state shows the failure.
  }

  async #write(): Promise<Draft> {
    const { letter, draft, isSaved, rival } = this.store.getState();
    if (rival !== undefined) throw new Error('First choose which version of the draft to keep.');
    if (isSaved && draft) return draft;
    try {
      const body = { ...compositionOf(letter), version: draft?.version };
      const saved = await request<Draft>(draft ? 'PUT' : 'POST', draft ? `/v1/drafts/${draft.id}` : '/v1/drafts', body);
      this.store.setState(({ letter: now }) => ({
        draft: saved,
        letter: rebased(now, letter, saved),
        isSaved: now === letter,
        failure: undefined,
      }));
      return saved;
    } catch (error) {
      const status = error instanceof ServerError ? error.status : 0;
      if (draft && (status === 409 || status === 404)) this.store.setState({ rival: await currentOf(draft) });
      else this.store.setState({ failure: messageOf(error) });
      if (status === 0 || status === 401 || status >= 500) this.#saveIn(RETRY_MS);
      throw error;
    }
  }
}

/** A version's files are reached through it, and the one before is gone, so the letter must name the new ones. */
function rebased(now: Letter, written: Letter, saved: Draft): Letter {
  const twins = new Set(saved.attachments);
  const attachments = now.attachments.map((file) => {
    if (!written.attachments.includes(file)) return file;
    const twin = twins.values().find((each) => each.contentId === file.contentId && each.size === file.size);
    if (twin) twins.delete(twin);
    return twin ?? file;
  });
  return { ...now, attachments, inReplyTo: saved.inReplyTo, references: saved.references };
}

async function currentOf({ id }: Draft): Promise<Draft | null> {
  return (await request<Draft>('GET', `/v1/drafts/${id}`).catch(unlessRivalled)) ?? null;
}

function unlessRivalled(error: unknown): undefined {
  if (!(error instanceof ServerError && (error.status === 404 || error.status === 409))) throw error;
}
