import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startServer } from '@postern/testkit';
import { expect, test } from 'vitest';

test("the README's programs send a message and read it", async () => {
  await using server = await startServer();
  const readme = readFileSync(join(import.meta.dirname, '../../../README.md'), 'utf8')
    .replaceAll('2525', server.settings.smtpPort)
    .replaceAll('8080', server.settings.httpPort);
  const [send, read] = [...readme.matchAll(/```js\n(.*?)```/gs)].map(([, program]) => program);
  const TOKEN = (await server.cli(['token', 'add', 'you@example.test'])).stdout.trim();
  const run = (program) =>
    promisify(execFile)(process.execPath, ['--input-type=module', '--eval', program], {
      cwd: import.meta.dirname,
      env: { TOKEN },
    });

  await run(send);
  await server.drained();

  expect((await run(read)).stdout).toContain("subject: 'Hello'");
});
