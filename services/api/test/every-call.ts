/** A use of every JMAP method and every route, around the ids of one account. */
import { mail } from '@postern/testkit';
import { CAPABILITIES } from '../src/capabilities.ts';
import { multipart } from './fixtures.ts';
import { restOf } from './rest-client.ts';

const METHODS = CAPABILITIES.flatMap(({ methods }) => Object.keys(methods));

/** Gives the user one of everything, each holding `word`, and returns their ids. */
export async function furnish(server, user, word) {
  const client = await user.jmap();
  const create = async (type, record) => (await user.call(`${type}/set`, { create: { k: record } })).created.k;
  const raw = `Subject: ${word}\r\n${multipart('mixed', `\r\n${word}`, `Content-Type: a/b\r\n\r\n${word}`)}`;
  await server.deliver(user, `From: a@far.test\r\n${raw}`);
  const [email] = await user.emailsIn('inbox');
  const script = await create('SieveScript', { name: word, blobId: await client.upload(`# ${word}\r\nkeep;`) });
  const identity = await create('Identity', { email: user.address, name: word });
  const draft = await restOf(server, user).send('POST', '/drafts', { subject: word, to: 'nobody@far.test' });
  // A local server holds this, so nothing changes later.
  const submission = await create('EmailSubmission', { identityId: identity.id, emailId: draft.json.messageId });
  const { list, state } = await user.call('Quota/get');
  return {
    accountId: client.accountId,
    address: user.address,
    Mailbox: (await create('Mailbox', { name: word })).id,
    Email: email.id,
    Thread: email.threadId,
    Identity: identity.id,
    SieveScript: script.id,
    EmailSubmission: submission.id,
    Quota: list[0].id,
    draft: draft.json.id,
    message: email.blobId,
    part: email.attachments[0].blobId,
    upload: await client.upload(mail({ subject: word })),
    script: script.blobId,
    state,
  };
}

/** Calls in `accountId` that name `ids`. Where a call needs a place to put things, it uses `own`. */
export function methodCalls(accountId, ids, own) {
  const { state, address: _, accountId: fromAccountId, ...objects } = ids;
  const all = Object.values(objects);
  const blobIds = [ids.message, ids.part, ids.upload, ids.script];
  const each = (keys, make) => Object.fromEntries(keys.map((key, index) => [`k${index}`, make(key)]));
  const mailboxIds = { [own.Mailbox]: true };
  const theirs = { [ids.Mailbox]: true };
  const envelope = { mailFrom: { email: own.address }, rcptTo: [{ email: 'nobody@far.test' }] };
  const filter = { inMailbox: ids.Mailbox };

  const ofAnyType = {
    get: [{ ids: all }],
    changes: [{ sinceState: state, maxChanges: 5 }],
    query: [{ anchor: ids.Email, anchorOffset: 0, limit: 5 }],
    queryChanges: [{ sinceQueryState: state, upToId: ids.Email, maxChanges: 5 }],
    set: [{ update: Object.fromEntries(all.map((id) => [id, {}])), destroy: all }],
  };
  const particular = {
    'Core/echo': [{}],
    'Blob/copy': [
      { fromAccountId, blobIds },
      { fromAccountId: own.sharedId, blobIds },
    ],
    'Blob/get': [{ ids: blobIds, offset: 1, length: 99, properties: ['data', 'digest:sha'] }],
    'Blob/lookup': [{ ids: blobIds, typeNames: ['Email', 'Mailbox'] }],
    'Blob/upload': [{ create: each(blobIds, (blobId) => ({ data: [{ 'data:asText': 'a' }, { blobId, offset: 1 }] })) }],
    'Mailbox/query': [{ filter: { parentId: ids.Mailbox }, sort: [{ property: 'name' }], sortAsTree: true }],
    'Mailbox/set': [{ create: { k: { name: 'a', parentId: ids.Mailbox, color: '#000000' } } }],
    'Email/query': [{ filter }, { filter: { ...filter, text: 'secret', header: ['subject', 'a'] } }],
    'Email/set': [
      { update: { [own.Email]: { mailboxIds: theirs } } },
      {
        create: each(blobIds, (blobId) => ({
          mailboxIds,
          receivedAt: '2024-03-05T09:00:00Z',
          sentAt: '2024-03-05T09:00:00Z',
          subject: 'a',
          to: [{ name: 'a', email: 'a@far.test' }],
          references: ['a@b'],
          'header:X-A': 'a',
          textBody: [{ partId: 't', 'header:X-B:asURLs': ['a'] }],
          bodyValues: { t: { value: 'a' } },
          attachments: [{ blobId, type: 'message/rfc822', name: 'a', cid: 'a', disposition: 'inline', location: 'a' }],
        })),
      },
    ],
    'Email/copy': [fromAccountId, own.sharedId].map((from) => ({
      fromAccountId: from,
      create: { k: { id: ids.Email, mailboxIds, keywords: { a: true } } },
      onSuccessDestroyOriginal: true,
    })),
    'Email/import': [
      { emails: each(blobIds, (blobId) => ({ blobId, mailboxIds, receivedAt: '2024-03-05T09:00:00Z' })) },
      { emails: { k: { blobId: own.upload, mailboxIds: theirs } } },
    ],
    'Email/parse': [{ blobIds, fetchAllBodyValues: true, maxBodyValueBytes: 99 }],
    'SearchSnippet/get': [{ emailIds: [ids.Email], filter: { text: 'secret' } }],
    'Identity/set': [{ create: { k: { email: 'a@far.test', name: 'a', bcc: [{ email: 'a' }] } } }],
    'EmailSubmission/query': [{ filter: { emailIds: [ids.Email], identityIds: [ids.Identity] } }],
    'EmailSubmission/set': [
      { create: { k: { identityId: own.Identity, emailId: ids.Email, envelope } }, onSuccessDestroyEmail: ['#k'] },
      { create: { k: { identityId: ids.Identity, emailId: own.Email } } },
    ],
    'SieveScript/set': [{ create: { k: { name: 'a', blobId: ids.script } }, onSuccessActivateScript: ids.SieveScript }],
    'SieveScript/validate': [{ blobId: ids.script }],
    'SieveScript/try': [{ blobId: ids.script }, { content: 'discard;', inMailbox: ids.Mailbox }],
  };

  return METHODS.flatMap((name) => {
    const uses = [...(particular[name] ?? []), ...(ofAnyType[name.split('/')[1]] ?? [])];
    if (uses.length === 0) throw new Error(`Add a use of ${name} here.`);
    // Push subscriptions belong to a login, not to an account.
    return uses.map((args) => [name, { ...args, accountId: name.startsWith('Push') ? undefined : accountId }]);
  });
}

/** Requests in `accountId` for every route, with each of `ids` in each place that takes an id. */
export async function routeRequests(server, accountId, { address: _, ...ids }) {
  const { paths } = await (await fetch(`${server.url}/v1/openapi.json`)).json();
  const requests = Object.values(ids).flatMap((id) => [
    { method: 'GET', url: `/jmap/download/${accountId}/${id}/a` },
    ...Object.entries(paths).flatMap(([path, operations]) =>
      Object.entries(operations).flatMap(([method, { parameters, requestBody }]) => {
        const query = parameters.filter((each) => each.in === 'query' && (each.required || TAKES_ID.test(each.name)));
        const values = query.map(({ name, schema }) => [
          name,
          name === 'accountId' ? accountId : sample(schema, id, name),
        ]);
        const url = `${path.replace(/\{\w+\}/g, id)}?${new URLSearchParams(values)}`;
        const schema = requestBody?.content['application/json']?.schema;
        return { method: method.toUpperCase(), url, body: schema && sample(schema, id, '') };
      }),
    ),
  ]);
  return [...new Map(requests.map((request) => [JSON.stringify(request), request])).values()];
}

const TAKES_ID = /^ids?$|Ids?$|[lL]abels?$|^inReplyTo$|^since$|^attachments$/;

/** The least value that fits a JSON schema, but with every member that takes an id. */
function sample(schema, id, name) {
  const { type, properties = {}, required = [], items, enum: choices, minimum } = schema.anyOf?.[0] ?? schema;
  if (choices) return choices[0];
  if (type === 'array') return [sample(items, id, name)];
  if (type === 'integer' || type === 'number') return Math.max(1, minimum ?? 1);
  if (type === 'boolean') return true;
  if (type !== 'object') return TAKES_ID.test(name) ? id : 'secret';
  const names = Object.keys(properties).filter((each) => required.includes(each) || TAKES_ID.test(each));
  return Object.fromEntries(names.map((each) => [each, sample(properties[each], id, each)]));
}
