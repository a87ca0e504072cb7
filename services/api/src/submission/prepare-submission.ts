/** Turns a client's EmailSubmission into a message that is ready to be queued, or into the error that RFC 8621 §7.5 names. */
import { type Email, emailIds, holdingMessages, type Identity, identityIds } from '@postern/mailstore';
import { asAddresses, parseHeaders } from '@postern/mime';
import {
  OUTBOX_LIMITS,
  type Parameters,
  type PreparedMessage,
  readMailParameters,
  readRecipientParameters,
  SendRefusal,
  type SubmissionDetails,
} from '@postern/outbox';
import { z } from 'zod';
import { messageBlob, readWhole } from '../blobs/open-blob.ts';
import { invalidProperties, SetError } from '../jmap/errors.ts';
import { type AccountCall, parseId } from '../jmap/method.ts';
import { parseRecord } from '../jmap/patch.ts';
import type { JsonObject } from '../jmap/values.ts';

const MAIL_PARAMETERS = ['HOLDFOR', 'HOLDUNTIL', 'RET', 'ENVID', 'REQUIRETLS', 'SMTPUTF8', 'SIZE', 'BODY'];
const RCPT_PARAMETERS = ['NOTIFY', 'ORCPT'];

const address = z.strictObject({
  email: z.string().max(1000),
  parameters: z
    .record(z.string().max(100), z.union([z.string().max(1000), z.number()]).nullable())
    .nullable()
    .default(null),
});
const creation = z.strictObject({
  identityId: z.string(),
  emailId: z.string(),
  envelope: z.strictObject({ mailFrom: address, rcptTo: z.array(address) }).nullish(),
  undoStatus: z.enum(['pending', 'final']).nullish(),
});

type Envelope = NonNullable<z.output<typeof creation>['envelope']>;

export interface PreparedSubmission {
  message: PreparedMessage;
  details: SubmissionDetails;
}

export async function prepareSubmission(
  call: AccountCall,
  identities: Identity[],
  record: JsonObject,
): Promise<PreparedSubmission> {
  const { api, account, reader } = call;
  const given = parseRecord(creation, record);
  const identity = identities.find(({ id }) => id === parseId(call, identityIds, given.identityId));
  if (!identity) throw invalidProperties(['identityId'], 'There is no such identity.');
  const ref = parseId(call, emailIds, given.emailId);
  const [email] = ref ? await reader.emails([ref.key]) : [];
  if (!email || email.threadId !== ref?.threadId) throw invalidProperties(['emailId'], 'There is no such email.');

  return holdingMessages(2 * email.size, async () => {
    // The prefix holds what we wrote for this account alone.
    const content = await readWhole(messageBlob(reader, { ...email, prefix: '' }));
    const envelope = given.envelope ?? envelopeOf(email, content, identity);
    const parameters = parametersOf(envelope.mailFrom, MAIL_PARAMETERS);
    const message = await api.outbox.prepare(account, {
      kind: 'authored',
      sender: envelope.mailFrom.email,
      recipients: envelope.rcptTo.map((each) => ({
        address: each.email,
        ...readRecipientParameters(parametersOf(each, RCPT_PARAMETERS)),
      })),
      content,
      options: { ...readMailParameters(parameters), protocol: 'HTTP' },
      sendAt: releaseTimeOf(parameters),
    });
    const identityId = identityIds.format(account.id, identity.id);
    return { message, details: { identityId, emailKey: email.key, threadId: email.threadId, envelope } };
  });
}

/** Any other error is returned as it is. */
export function setErrorOfRefusal(error: unknown): unknown {
  if (!(error instanceof SendRefusal)) return error;
  const { code, message, addresses } = error;
  if (code === 'invalidParameters') return invalidProperties(['envelope'], message);
  const members: Partial<Record<typeof code, object>> = {
    invalidRecipients: { invalidRecipients: addresses },
    tooManyRecipients: { maxRecipients: OUTBOX_LIMITS.recipients },
    tooLarge: { maxSize: OUTBOX_LIMITS.messageBytes },
  };
  return new SetError(code, message, members[code]);
}

/** RFC 8621 §7. The recipients come from the message itself, since its summary cuts long lists short. */
function envelopeOf({ summary }: Email, content: Buffer, identity: Identity): Envelope {
  const author = (summary.sender ?? summary.from)?.[0]?.email;
  const isIdentity = author?.toLowerCase() === identity.email.toLowerCase() || identity.email.startsWith('*@');
  const fields = parseHeaders(content).filter(({ key }) => key === 'to' || key === 'cc' || key === 'bcc');
  const recipients = new Set(fields.flatMap(({ value }) => asAddresses(value).map(({ email }) => email)));
  return {
    mailFrom: { email: (isIdentity && author) || identity.email, parameters: null },
    rcptTo: Array.from(recipients, (email) => ({ email, parameters: null })),
  };
}

function parametersOf({ parameters }: z.output<typeof address>, known: string[]): Parameters {
  const entries = Object.entries(parameters ?? {}).map(([name, value]) => {
    if (!known.includes(name.toUpperCase()))
      throw invalidProperties(['envelope'], `The parameter ${name} is not supported.`);
    return [name.toUpperCase(), value === null ? null : String(value)] as const;
  });
  return Object.fromEntries(entries);
}

/** RFC 4865. */
function releaseTimeOf({ HOLDFOR, HOLDUNTIL }: Parameters): number | undefined {
  if (HOLDFOR === undefined && HOLDUNTIL === undefined) return undefined;
  const until = z.iso.datetime({ offset: true }).safeParse(HOLDUNTIL).data;
  const afterSeconds = /^\d{1,9}$/.test(String(HOLDFOR)) ? Date.now() + Number(HOLDFOR) * 1000 : undefined;
  const time = until === undefined ? afterSeconds : Date.parse(until);
  if (time !== undefined && (HOLDFOR === undefined || HOLDUNTIL === undefined)) return time;
  throw invalidProperties(['envelope'], 'Give either HOLDFOR, in seconds, or HOLDUNTIL, such as 2030-01-31T09:00:00Z.');
}
