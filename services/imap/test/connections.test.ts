import { ImapConversation, mail, startServer, type TestServer, type TestUser } from '@postern/testkit';
import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { LIMITS } from '../src/limits.ts';
import { literal } from './clients.ts';
import { mutatedCommand } from './mutations.ts';

let server: TestServer;
let ann: TestUser;
beforeAll(async () => {
  server = await startServer({ env: { POSTERN_HOSTNAME: 'mail.example.test' }, roles: ['imap', 'indexer', 'api'] });
  await (await server.stores()).directory.domains.add('example.test');
  ann = await server.addUser();
});
afterAll(() => server[Symbol.asyncDispose]());

async function greeted() {
  const imap = new ImapConversation(server.settings.imapPort);
  return Object.assign(imap, { greeting: await imap.until(/\r\n/) });
}

async function secured() {
  const imap = await greeted();
  await imap.ok('STARTTLS');
  imap.startTls();
  return imap;
}

async function loggedIn(user = ann) {
  const imap = await secured();
  await imap.ok(`LOGIN ${user.address} ${user.password}`);
  return imap;
}

describe('logging in to a public server', () => {
  test('a password needs TLS', async () => {
    using imap = await greeted();
    expect(imap.greeting).toContain('STARTTLS LOGINDISABLED]');
    expect(await imap.say(`LOGIN ${ann.address} ${ann.password}`)).toContain('NO [PRIVACYREQUIRED]');
    expect(await imap.say('AUTHENTICATE PLAIN')).toMatch(/^NO \[PRIVACYREQUIRED\]/);
    expect(await imap.say('SELECT INBOX')).toMatch(/^BAD /);
  });

  test('what is sent behind STARTTLS in the clear is not obeyed', async () => {
    using imap = await greeted();
    imap.send('a STARTTLS\r\nb LOGOUT\r\n');
    await imap.until(/^a OK.*\r\n/m);
    imap.startTls();
    expect(await imap.ok('CAPABILITY')).toMatch(/^\* CAPABILITY .* AUTH=PLAIN AUTH=LOGIN\r\nOK/);
  });

  test('PLAIN and LOGIN work, for the right password and only as oneself', async () => {
    using imap = await secured();
    const plain = (...fields: string[]) => imap.say(`AUTHENTICATE PLAIN ${btoa(fields.join('\0'))}`);
    expect(await plain('', ann.address, 'wrong')).toContain('NO [AUTHENTICATIONFAILED]');
    expect(await plain('bob@example.test', ann.address, ann.password)).toContain('NO [AUTHORIZATIONFAILED]');
    expect(await plain('', ann.address.toUpperCase(), ann.password)).toContain('OK [CAPABILITY');

    using other = await secured();
    other.send(`a AUTHENTICATE LOGIN\r\n${btoa(ann.address)}\r\n${btoa(ann.password)}\r\n`);
    expect(await other.until(/^a .*\r\n/m)).toMatch(/^\+ VXNlcm5hbWU6\r\n\+ UGFzc3dvcmQ6\r\na OK/);
  });

  test('an idle session ends with its password', async () => {
    const bob = await server.addUser();
    using imap = await loggedIn(bob);
    imap.send('a IDLE\r\n');
    await imap.until(/^\+ .*\r\n/m);
    await (await server.stores()).directory.accounts.update(bob.account, { password: 'another password' });
    expect(await imap.until(/\r\n/)).toContain('* BYE [EXPIRED]');
  });

  test('one address can hold only so many connections that have not logged in', async () => {
    const connections = async () =>
      /^postern_imap_connections (\d+)/m.exec(await (await fetch(`${server.url}/metrics`)).text())?.[1];
    await expect.poll(connections).toBe('0'); // Those of earlier tests would count.
    using open = new DisposableStack();
    const greetings: string[] = [];
    for (let count = 0; count <= LIMITS.connectionsBeforeLogin; count++)
      greetings.push(open.use(await greeted()).greeting);
    expect(greetings.at(-2)).toMatch(/^\* OK/);
    expect(greetings.at(-1)).toMatch(/^\* BYE \[LIMIT\]/);

    open.dispose();
    await expect.poll(connections).toBe('0');
    using again = await greeted();
    expect(again.greeting).toMatch(/^\* OK/);
  });
});

describe('bad input', () => {
  test('a command that comes a byte at a time is one command', async () => {
    using imap = await loggedIn();
    for (const byte of 'a SELECT {5+}\r\nINBOX\r\nb IDLE\r\nDONE\r\n')
      await new Promise((sent) => imap.socket.write(byte, sent));
    expect(await imap.until(/^b .*\r\n/m)).toMatch(/\r\na OK .*\r\n\+ Idling\r\nb OK/);
  });

  test.each([
    ['before login', secured, LIMITS.commandBytesBeforeLogin],
    ['after login', loggedIn, LIMITS.commandBytes],
  ])('lines and literals are limited %s, and the inside of a literal is never a command', async (_, open, limit) => {
    using imap = await open();
    const smuggled = literal('\r\nx LOGOUT\r\n'.repeat(limit / 10));
    for (const command of [
      `ID ("a" "${'b'.repeat(limit)}")`,
      `ID ("a" {${limit}}`,
      `ID ("a" ${smuggled})`,
      `ID ("${'a'.repeat(2 * limit)}" ${smuggled})`,
    ]) {
      expect(await imap.say(command)).toMatch(/^BAD \[TOOBIG\]/);
    }
    expect(await imap.say(`ID ("a" ${literal('b'.repeat(limit - 100))})`)).toMatch(/^\* ID .*\r\nOK/);
  });

  test('a message that is too large is refused before it is sent, and nesting has an end', async () => {
    using imap = await loggedIn();
    expect(await imap.say(`APPEND INBOX {${LIMITS.messageBytes + 1}}`)).toMatch(/^NO \[TOOBIG\]/);
    await imap.ok('SELECT INBOX');
    expect(await imap.say(`SEARCH ${'('.repeat(50_000)}ALL${')'.repeat(50_000)}`)).toMatch(/^BAD \[LIMIT\]/);
    expect(await imap.say(`SEARCH ${'OR SEEN '.repeat(400)}ALL`)).toMatch(/^\* SEARCH/);
  });

  test('every damaged command is answered, none as our own fault, and the connection lives', async () => {
    using imap = await loggedIn(await server.addUser());
    await imap.append('INBOX', mail());
    const answered = fc.asyncProperty(mutatedCommand, async (command) => {
      await imap.ok('SELECT INBOX');
      // A literal that is announced and not sent would be waited for.
      const response = await imap.say(command.replaceAll('\n', '').replace(/\}$/, '} '));
      expect(response).not.toMatch(/SERVERBUG|UNAVAILABLE|\* BYE/);
    });
    await fc.assert(answered, { seed: 7, numRuns: 400 });
  });
});

describe('finding the settings', () => {
  const get = (path: string, init?: RequestInit) => fetch(server.url + path, init);

  test('Thunderbird gets both servers, whether or not the user exists', async () => {
    const config = await (await get('/mail/config-v1.1.xml?emailaddress=nobody@Example.test')).text();
    const { imapsPort, submissionsPort } = server.settings;
    expect(config).toMatch(new RegExp(`"imap">\\s*<hostname>mail.example.test</hostname>\\s*<port>${imapsPort}<`));
    expect(config).toMatch(
      new RegExp(`"smtp">\\s*<hostname>mail.example.test</hostname>\\s*<port>${submissionsPort}<`),
    );
    expect((await get('/.well-known/autoconfig/mail/config-v1.1.xml?emailaddress=ann@far.test')).status).toBe(404);
  });

  test('Outlook gets the address as its login name', async () => {
    const body = '<Autodiscover><Request><EMailAddress>r&amp;d@example.test</EMailAddress></Request></Autodiscover>';
    const response = await get('/Autodiscover/Autodiscover.xml', {
      method: 'POST',
      headers: { 'content-type': 'text/xml' },
      body,
    });
    expect(await response.text()).toMatch(
      new RegExp(`<Port>${server.settings.imapsPort}</Port>\\s*<LoginName>r&#38;d@example.test<`),
    );
  });

  test('an Apple profile holds the address as text', async () => {
    const response = await get('/mail/apple.mobileconfig?emailaddress=%3Cb%3E@example.test');
    expect(response.headers.get('content-type')).toContain('application/x-apple-aspen-config');
    expect(await response.text()).toContain('<key>EmailAddress</key><string>&#60;b&#62;@example.test</string>');
    expect((await get('/mail/apple.mobileconfig')).status).toBe(400);
  });
});

test('a server that stops says goodbye to idle clients', async () => {
  using imap = await loggedIn();
  await imap.ok('SELECT INBOX');
  imap.send('a IDLE\r\n');
  await imap.until(/^\+ .*\r\n/m);
  expect(await Promise.all([imap.until(/\r\n/), server.stop()])).toEqual([
    expect.stringContaining('* BYE [UNAVAILABLE]'),
    0,
  ]);
});
