/** SieveScript/set (RFC 9661 §2.4). */
import type { AccountWriter } from '@postern/mailstore';
import {
  activateScript,
  createScript,
  destroyScript,
  listScripts,
  SCRIPT_TYPE,
  SIEVE_LIMITS,
  type StoredScript,
  updateScript,
} from '@postern/sieve';
import { z } from 'zod';
import { invalidProperties, MethodError, SetError } from '../jmap/errors.ts';
import { type AccountCall, accountMethod, parseId } from '../jmap/method.ts';
import { parseRecord, patchRecord } from '../jmap/patch.ts';
import { selectRecord } from '../jmap/standard-get.ts';
import { type Editor, setArguments, standardSet } from '../jmap/standard-set.ts';
import { flag, id, type JsonObject } from '../jmap/values.ts';
import { checkScript } from './script-content.ts';
import { scriptProperties } from './script-get.ts';
import { scriptIds } from './script-ids.ts';

/** The checked text of each record and patch that brings one. */
type Contents = Map<JsonObject, string | SetError>;

const name = z
  .string()
  .regex(/^[^\p{Cc}\p{Cs}\u2028\u2029]+$/u, 'A name is text without control characters')
  .refine(
    (text) => Buffer.byteLength(text) <= SIEVE_LIMITS.nameBytes,
    `A name can have ${SIEVE_LIMITS.nameBytes} bytes`,
  );

const settable = z.strictObject({
  name: name.nullable().default(null),
  blobId: id.optional(),
  content: z.string().optional(),
});

export const scriptSet = accountMethod({
  arguments: { ...setArguments, onSuccessActivateScript: id.nullish(), onSuccessDeactivateScript: flag },
  needs: 'write',
  async run(call, args) {
    if (args.create.length + args.update.length > SIEVE_LIMITS.scripts) {
      throw new MethodError('requestTooLarge', `A call can write ${SIEVE_LIMITS.scripts} scripts.`);
    }
    const contents: Contents = new Map();
    for (const [, record] of [...args.create, ...args.update]) {
      if (!('blobId' in record || 'content' in record)) continue;
      const checked = await checkScript(call, record);
      contents.set(record, checked instanceof SetError ? checked : checked.content);
    }

    return standardSet(call, SCRIPT_TYPE, args, (writer, attempt) => ({
      ...scriptEditor(attempt, writer, contents),
      async finish(outcomes) {
        if (outcomes.notCreated || outcomes.notUpdated || outcomes.notDestroyed) return;
        const wanted = await findScript(attempt, writer, args.onSuccessActivateScript ?? '');
        if (!wanted && !args.onSuccessDeactivateScript) return;

        for (const { id: number, isActive } of await activateScript(writer, wanted?.id ?? null)) {
          const scriptId = scriptIds.format(call.account.id, number);
          const created = Object.values(outcomes.created ?? {}).find((record) => record.id === scriptId);
          if (created) created.isActive = isActive;
          else outcomes.updated = { ...outcomes.updated, [scriptId]: { ...outcomes.updated?.[scriptId], isActive } };
        }
      },
    }));
  },
});

function scriptEditor(call: AccountCall, writer: AccountWriter, contents: Contents): Editor {
  const describe = selectRecord(scriptProperties(call));
  const idOf = (script: StoredScript) => scriptIds.format(call.account.id, script.id);

  async function existing(given: string): Promise<StoredScript> {
    const script = await findScript(call, writer, given);
    if (!script) throw new SetError('notFound', 'There is no such script.');
    return script;
  }

  async function checkNameIsFree(wanted: string | null): Promise<void> {
    const namesake = (await listScripts(writer)).find((script) => script.name === wanted);
    if (namesake) throw new SetError('alreadyExists', 'Another script has that name.', { existingId: idOf(namesake) });
  }

  function contentOf(record: JsonObject): string | undefined {
    const content = contents.get(record);
    if (content instanceof SetError) throw content;
    return content;
  }

  return {
    async create(record) {
      const given = parseRecord(settable, record);
      const content = contentOf(record);
      if (content === undefined) throw invalidProperties(['blobId'], 'A script needs a blobId or its content.');
      await checkNameIsFree(given.name);
      if ((await listScripts(writer)).length >= SIEVE_LIMITS.scripts) {
        throw new SetError('overQuota', `An account can have ${SIEVE_LIMITS.scripts} scripts.`);
      }
      const script = await createScript(writer, given.name, content);
      return { ...describe(script), id: idOf(script) };
    },
    async update(given, patch) {
      const script = await existing(given);
      const wanted = patchRecord(settable, describe(script), patch).name ?? script.name;
      const content = contentOf(patch);
      if (wanted !== script.name) await checkNameIsFree(wanted);
      else if (content === undefined) return null;
      const { blobId } = describe(await updateScript(writer, { ...script, name: wanted }, content));
      return content === undefined ? null : { blobId };
    },
    async destroy(given) {
      const script = await existing(given);
      if (script.isActive) throw new SetError('sieveIsActive', 'Deactivate the script first.');
      await destroyScript(writer, script.id);
    },
  };
}

async function findScript(call: AccountCall, writer: AccountWriter, given: string): Promise<StoredScript | undefined> {
  const wanted = parseId(call, scriptIds, given);
  return (await listScripts(writer)).find((script) => script.id === wanted);
}
