import { converse, mail, startPostgres, startServer } from '@postern/testkit';
import { expect, test } from 'vitest';

test('while the database is down the answer is 451, never 550 or 250, and the retry arrives once', async () => {
  await using postgres = await startPostgres();
  await using server = await startServer({ env: { POSTERN_DATABASE_URL: postgres.url } });
  const ann = await server.addUser();
  const raw = mail({ subject: 'Invoice 17' });
  using client = await converse(server.smtp.port);
  for (const line of ['MAIL FROM:<sender@far.test>', `RCPT TO:<${ann.address}>`, 'DATA']) await client.say(line);

  await postgres.stop();
  const replies = await Promise.all([client.say(`${raw}.`), server.smtp.offer({ to: 'nobody@example.test', raw })]);
  expect(replies).toEqual([expect.stringMatching(/^451 4\.3\.0 /), expect.stringMatching(/^451 4\.3\.0 /)]);

  await postgres.start();
  await expect.poll(() => server.smtp.offer({ to: ann.address, raw })).toMatch(/^250 /);
  await server.drained();
  expect(await ann.subjectsIn('inbox')).toEqual(['Invoice 17']);
}, 120_000);
