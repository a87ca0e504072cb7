import { type AccountWriter, stateOf } from '@postern/mailstore';
import { describeError } from '@postern/platform';
import { LRUCache } from 'lru-cache';
import { compileScript, KEEP, type Script } from './compile-script.ts';
import { listScripts, readScript, SCRIPT_TYPE } from './scripts.ts';
import { readVacationResponse, VACATION_TYPE, type VacationResponse } from './vacation-response.ts';

export interface Filters {
  script: Script | undefined;
  vacation: VacationResponse;
}

/** Of source text. Compiled, it takes several times as much. */
const CACHED_CHARACTERS = 4 * 2 ** 20;

/** What applies to an account's new mail. The locked account row tells whether a cached answer holds, without a query. */
export class ActiveFilters {
  readonly #cache = new LRUCache<string, Filters>({ maxSize: CACHED_CHARACTERS });

  /** Nothing for an account that has never had a script or a vacation response. */
  async of(writer: AccountWriter): Promise<Filters | undefined> {
    const { state, accountId } = writer;
    if (!(SCRIPT_TYPE in state.states || VACATION_TYPE in state.states)) return undefined;
    const key = `${accountId} ${stateOf(state, SCRIPT_TYPE)} ${stateOf(state, VACATION_TYPE)}`;
    const known = this.#cache.get(key);
    if (known) return known;

    const [scripts, vacation] = await Promise.all([listScripts(writer), readVacationResponse(writer)]);
    const active = scripts.find(({ isActive }) => isActive);
    const source = active && (await readScript(writer, active.version));
    const filters = { script: source ? compileOrKeep(source) : undefined, vacation };
    this.#cache.set(key, filters, { size: (source?.length ?? 0) + JSON.stringify(vacation).length });
    return filters;
  }
}

/** A script was sound when it was saved, but another version of the server may disagree. */
function compileOrKeep(source: string): Script {
  try {
    return compileScript(source);
  } catch (error) {
    return () => ({ ...KEEP, error: describeError(error) });
  }
}
