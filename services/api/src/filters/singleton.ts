/** The /get and /set of a type of which each account has exactly one record, with the id `singleton`. */
import { isDeepStrictEqual } from 'node:util';
import type { AccountWriter } from '@postern/mailstore';
import type { AccountRows } from '@postern/sieve';
import type { z } from 'zod';
import { SetError } from '../jmap/errors.ts';
import { accountMethod, type Method } from '../jmap/method.ts';
import { patchRecord } from '../jmap/patch.ts';
import { getArguments, selectRecord, standardGet } from '../jmap/standard-get.ts';
import { setArguments, standardSet } from '../jmap/standard-set.ts';
import type { JsonObject } from '../jmap/values.ts';

const ID = 'singleton';

interface Singleton<Shape extends z.ZodRawShape> {
  schema: z.ZodObject<Shape, z.core.$strict>;
  read(account: AccountRows): Promise<object>;
  save(writer: AccountWriter, record: z.output<z.ZodObject<Shape, z.core.$strict>>): Promise<void>;
}

export function singletonMethods<Shape extends z.ZodRawShape>(
  type: string,
  singleton: Singleton<Shape>,
): Record<string, Method> {
  const names = ['id', ...Object.keys(singleton.schema.shape)];
  const properties = Object.fromEntries(names.map((name) => [name, (record: JsonObject) => record[name]]));
  const recordOf = async (account: AccountRows): Promise<JsonObject> => ({
    id: ID,
    ...(await singleton.read(account)),
  });

  function refuse(id = ID): never {
    if (id !== ID) throw new SetError('notFound', `The only ${type} has the id "${ID}".`);
    throw new SetError('singleton', `An account has exactly one ${type}.`);
  }

  async function update(writer: AccountWriter, patch: JsonObject): Promise<null> {
    const current = await recordOf(writer);
    const wanted = patchRecord(singleton.schema, current, patch);
    if (!isDeepStrictEqual({ id: ID, ...wanted }, current)) await singleton.save(writer, wanted);
    return null;
  }

  return {
    [`${type}/get`]: accountMethod({
      arguments: getArguments,
      needs: 'read',
      run(call, args) {
        const describe = selectRecord(properties, args.properties);
        return standardGet(call, type, args.ids, async () => [describe(await recordOf(call.reader))]);
      },
    }),
    [`${type}/set`]: accountMethod({
      arguments: setArguments,
      needs: 'write',
      run: (call, args) =>
        standardSet(call, type, args, (writer) => ({
          create: () => refuse(),
          update: (id, patch) => (id === ID ? update(writer, patch) : refuse(id)),
          destroy: refuse,
        })),
    }),
  };
}
