/** Email/import (RFC 8621 §4.8). The bytes are kept as they are, and duplicates are allowed. */
import { asDate, type Part } from '@postern/mime';
import { z } from 'zod';
import { openBlob, readWhole } from '../blobs/open-blob.ts';
import { invalidProperties, SetError } from '../jmap/errors.ts';
import { type AccountCall, accountMethod, resolveId } from '../jmap/method.ts';
import { parseRecord } from '../jmap/patch.ts';
import { checkSetSize, setArguments, standardSet } from '../jmap/standard-set.ts';
import { entriesOf, id, isObject, type JsonObject } from '../jmap/values.ts';
import { isMessage } from './message-properties.ts';
import { emailCreator, type EmailPlan, placementShape, prepareNewEmails } from './new-emails.ts';

const importSchema = z.strictObject({ blobId: id, ...placementShape });

export const emailImport = accountMethod({
  arguments: { ifInState: setArguments.ifInState, emails: entriesOf(isObject, 'objects') },
  needs: 'write',
  async run(call, { ifInState, emails: create }) {
    const args = { ifInState, create, update: [], destroy: [] };
    checkSetSize(args);
    const emails = await prepareNewEmails(call, create, (record) => planImport(call, record));
    const { oldState, newState, created, notCreated } = await standardSet(call, 'Email', args, (writer, attempt) =>
      emailCreator(attempt, writer, emails),
    );
    return { oldState, newState, created, notCreated };
  },
});

async function planImport(call: AccountCall, record: JsonObject): Promise<EmailPlan> {
  const { blobId, ...placement } = parseRecord(importSchema, record);
  const blob = await openBlob(call.api, call, resolveId(call, blobId));
  if (!blob) throw invalidProperties(['blobId'], 'There is no such blob.');
  return {
    bytes: blob.size,
    make: () => readWhole(blob),
    place(message) {
      if (!isMessage(message)) throw new SetError('invalidEmail', 'The blob does not start with header fields.');
      return { ...placement, receivedAt: placement.receivedAt ?? lastReceivedAt(message) };
    },
  };
}

/** The newest Received field is the first, and ends in its date (RFC 5321 §4.4). */
function lastReceivedAt({ headers }: Part): number | null {
  const value = headers.find(({ key }) => key === 'received')?.value ?? '';
  const date = asDate(value.slice(value.lastIndexOf(';') + 1));
  return date === null ? null : Math.min(Date.parse(date), Date.now());
}
