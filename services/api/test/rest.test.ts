import { mail, startServer } from '@postern/testkit';
import { afterAll, expect, test } from 'vitest';
import { restOf } from './rest-client.ts';

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());

async function newUser(...messages) {
  const user = await server.addUser();
  await server.deliver(user, ...messages);
  return { user, ...restOf(server, user) };
}

test.each(['INBOX', 'unread', ''])('threads labelled "%s" page without repeats while mail arrives', async (label) => {
  const { user, read } = await newUser(
    mail({ subject: 'Plan', messageId: 'plan@far.test' }),
    mail({ subject: 'Lunch' }),
    mail({ subject: 'Re: Plan', references: ['plan@far.test'], from: 'Bo <bo@far.test>', body: 'Agreed.' }),
  );

  const first = await read(`/threads?label=${label}&limit=1&pageToken=`);
  await server.deliver(user, mail({ subject: 'Late' }));
  const second = await read(`/threads?label=${label}&limit=1&pageToken=${first.nextPageToken}`);

  expect(first.threads).toEqual([
    {
      threadId: expect.any(String),
      subject: 'Plan',
      snippet: 'Agreed.',
      from: { name: 'Bo', email: 'bo@far.test' },
      messageCount: 2,
      labels: ['INBOX', 'UNREAD'],
      lastActivity: expect.stringMatching(/^\d{4}-.*Z$/),
    },
  ]);
  expect(second).toMatchObject({ threads: [{ subject: 'Lunch' }], nextPageToken: null });
});

test('the OpenAPI document needs no login, and has the parameters that a route checks', async () => {
  const { paths } = await (await fetch(`${server.url}/v1/openapi.json`)).json();
  const names = paths['/v1/threads'].get.parameters.map(({ name }) => name);
  expect(names).toEqual(['label', 'limit', 'pageToken', 'accountId']);
});
