/** What every /changes has in common (RFC 8620 §5.2). */
import { type ChangedObject, type Changes, listChanges } from '@postern/mailstore';
import { z } from 'zod';
import { CORE_LIMITS } from '../limits.ts';
import { MethodError } from './errors.ts';
import { type AccountCall, accountMethod, type Method } from './method.ts';
import { orDefault } from './values.ts';

interface Options {
  /** Adds to the response. */
  extras?: (changes: Changes) => object;
  /** For a type that follows something outside the account: enters what has changed there. */
  catchUp?: (call: AccountCall) => Promise<unknown>;
}

/** The /changes method of a type that the account's history records. */
export function standardChanges(
  type: string,
  formatId: (accountId: number, changed: ChangedObject) => string,
  { extras, catchUp }: Options = {},
): Method {
  return accountMethod({
    arguments: { sinceState: z.string(), maxChanges: orDefault(z.int().min(1), Infinity) },
    needs: 'read',
    async run(call, { sinceState, maxChanges }) {
      const { reader, account, knownStates } = call;
      await catchUp?.(call);
      knownStates.delete(account.id);
      // No more than a /get can take, so that the result can always be passed on by reference.
      const changes = await listChanges(reader, type, sinceState, Math.min(maxChanges, CORE_LIMITS.maxObjectsInGet));
      if (!changes) throw new MethodError('cannotCalculateChanges', 'That state is unknown or too old. Fetch afresh.');

      const ids = (objects: ChangedObject[]) => objects.map((changed) => formatId(account.id, changed));
      return {
        oldState: sinceState,
        newState: changes.newState,
        hasMoreChanges: changes.hasMoreChanges,
        created: ids(changes.created),
        updated: ids(changes.updated),
        destroyed: ids(changes.destroyed),
        ...extras?.(changes),
      };
    },
  });
}
