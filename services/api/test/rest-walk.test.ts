/** Walks every route that the OpenAPI document names, so a new route is covered without a new test. */
import { mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import { multipart, serverForFile } from './fixtures.ts';
import { restOf } from './rest-client.ts';

const server = await serverForFile();
const { paths } = await (await fetch(`${server.url}/v1/openapi.json`)).json();
const routes = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
);
const isAdmins = ({ path }) => path.startsWith('/v1/admin');

const JUNK = [null, true, -1, 1.5, 1e21, '', '\0', '\ud800', "%'\\\r\n", '__proto__', 'é'.repeat(1200), [], [[]], {}];

/** The least value that a JSON schema takes, with `text` for each of its strings. */
function sampleOf(schema, text) {
  const { type, properties = {}, required = [], items, minimum = 1 } = schema;
  if (schema.enum) return schema.enum[0];
  if (schema.anyOf ?? schema.oneOf) return sampleOf((schema.anyOf ?? schema.oneOf)[0], text);
  if (type === 'object') return Object.fromEntries(required.map((name) => [name, sampleOf(properties[name], text)]));
  if (type === 'array') return [sampleOf(items, text)];
  return { boolean: true, integer: Math.max(1, minimum), number: 1 }[type] ?? text;
}

/** A route's parameters and the members of its body. */
function inputsOf({ parameters, requestBody }) {
  const { properties = {}, required = [] } = requestBody?.content['application/json']?.schema ?? {};
  const members = Object.entries(properties).map(([name, schema]) => ({ name, in: 'body', schema }));
  return [
    ...parameters.filter((each) => each.in !== 'header'),
    ...members.map((member) => ({ ...member, required: required.includes(member.name) })),
  ];
}

/** Calls a route with `text` in every string that it needs, and `value` for the one input that is `varied`. */
async function call(route, { authorization }, text, varied?, value?, rawBody?) {
  let { path } = route;
  const [query, members] = [new URLSearchParams(), {}];
  for (const input of inputsOf(route)) {
    const isVaried = input.name === varied?.name && input.in === varied.in;
    if (!isVaried && !input.required) continue;
    const given = isVaried ? value : sampleOf(input.schema, text);
    if (input.in === 'path') path = path.replace(`{${input.name}}`, encodeURIComponent(String(given).toWellFormed()));
    else if (input.in === 'query') query.set(input.name, String(given));
    else members[input.name] = given;
  }
  const body = route.requestBody && (rawBody ?? JSON.stringify(members));
  const headers = { ...(authorization && { authorization }), ...(body && { 'content-type': 'application/json' }) };
  const response = await fetch(`${server.url}${path}?${query}`, { method: route.method, headers, body });
  const type = response.headers.get('content-type');
  const content = type?.includes('event-stream') ? await response.body.cancel() : await response.text();
  return { status: response.status, type, content: content ?? '' };
}

/** A user with one of everything, and the ids of those things. */
async function userWithMail(word) {
  const user = await server.addUser();
  // A token, since junk in the routes that confirm a password gets the password throttled.
  const { secret } = await (await server.stores()).directory.tokens.create(user.account, 'walk');
  const login = { address: user.address, authorization: `Bearer ${secret}` };
  const { read, send } = restOf(server, login);
  const file = `Content-Type: application/pdf; name=${word}\r\n\r\n${word}`;
  await server.deliver(user, mail({ subject: word }), `From: a@far.test\r\n${multipart('mixed', `\r\n${word}`, file)}`);
  const { json: label } = await send('POST', '/labels', { name: word });
  const { json: draft } = await send('POST', '/drafts', { subject: word });
  const { threads, historyId } = await read('/threads?label=INBOX');
  const [message] = (await read(`/threads/${threads[0].threadId}`)).messages;
  const client = await user.jmap();
  const blobIds = [message.blobId, message.attachments[0].blobId, await client.upload(word)];
  const ids = [client.accountId, message.threadId, message.id, label.id, draft.id, historyId, ...blobIds];
  return { user: login, read, ids, historyId, message, label, draft };
}

test("every route needs a login, and an admin's route needs an admin", async () => {
  const ann = await server.addUser();
  for (const route of routes) {
    expect((await call(route, {}, 'x')).status, route.operationId).toBe(401);
  }
  for (const route of routes.filter(isAdmins))
    expect((await call(route, ann, 'x')).status, route.operationId).toBe(403);
});

test("another account's ids are answered like ids that name nothing, and change nothing", async () => {
  const [ann, bob] = [await userWithMail('secret'), await userWithMail('plain')];
  const absent = (id) => id.replace(/^([A-Z])[a-z\d]+|^[a-z\d]+/, '$1zzzz');

  for (const route of routes.filter((each) => !isAdmins(each))) {
    // Other strings are the user's own words, such as a name, and would differ only by being new.
    const naming = inputsOf(route).filter(({ name }) => /id$|ids$|label|since|inReplyTo|attachments/i.test(name));
    for (const input of naming) {
      for (const id of input.name === 'accountId' ? [ann.ids[0], ann.user.address] : ann.ids) {
        const ask = (text) => call(route, bob.user, text, input, sampleOf(input.schema, text));
        const [foreign, unknown] = [await ask(id), await ask(absent(id))];
        const place = `${route.operationId} ${input.name} ${id}`;
        expect(foreign.content, place).not.toContain('secret');
        expect(foreign.status, place).toBe(unknown.status);
        expect(foreign.status, place).not.toBe(401);
      }
    }
  }
  expect((await ann.read('/threads')).historyId).toBe(ann.historyId);
}, 300_000);

test('bad input is refused with a problem, never with a failure of the server', async () => {
  const { user, read, message, label, draft, historyId } = await userWithMail('plain');
  const admin = await server.addUser(undefined, { isAdmin: true });
  const known = { threads: message.threadId, messages: message.id, attachments: message.blobId, history: historyId };
  const textFor = ({ tags: [tag] }) => ({ ...known, labels: label.id, drafts: draft.id })[tag] ?? 'x@far.test';
  const faults = [];

  for (const route of routes) {
    const ask = (...rest) => call(route, isAdmins(route) ? admin : user, textFor(route), ...rest);
    const bodies = route.requestBody ? ['{', 'null', '[]', '"x"', '['.repeat(9000) + ']'.repeat(9000)] : [];
    // Every route reads its accountId by the same code.
    const inputs = inputsOf(route).filter(({ name }) => name !== 'accountId' || route === routes[0]);
    const cases = [
      ...inputs.flatMap((input) => JUNK.map((junk) => [input, junk])),
      ...bodies.map((body) => [undefined, undefined, body]),
    ];
    for (const [input, junk, body] of cases) {
      const { status, type } = await ask(input, junk, body);
      const isSound = status < 400 || (status < 500 && type.startsWith('application/problem+json'));
      if (!isSound) faults.push([route.operationId, input?.name, JSON.stringify(body ?? junk).slice(0, 20), status]);
    }
  }
  expect(faults).toEqual([]);
  expect((await read('/labels')).labels).toContainEqual(expect.objectContaining({ id: 'INBOX' }));
}, 300_000);

test('a body that is too large, or not JSON, is told so', async () => {
  const { authorization } = await server.addUser();
  const post = (type, body) =>
    fetch(`${server.url}/v1/labels`, { method: 'POST', headers: { authorization, 'content-type': type }, body });

  expect((await post('application/json', `"${'x'.repeat(2 ** 20)}"`)).status).toBe(413);
  expect(await (await post('text/plain', '{}')).json()).toMatchObject({
    status: 415,
    detail: expect.stringContaining('application/json'),
  });
});
