import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { MailboxViews } from '@postern/mailstore';
import { mail, startServer, type TestServer } from '@postern/testkit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { connectFlow, lines, literal, talk } from './clients.ts';

let server: TestServer;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server[Symbol.asyncDispose]());

/** A new user with these messages in a selected Inbox. */
async function inboxWith(...messages: (string | Buffer)[]) {
  const user = await server.addUser();
  const imap = await talk(server, user);
  for (const raw of messages) await imap.append('INBOX', raw);
  await imap.ok('SELECT INBOX');
  return Object.assign(imap, { user });
}

const subjects = (...all: string[]) => all.map((subject) => mail({ subject }));

const PNG = Buffer.from('89504e470d0a1a0a0000', 'hex');
const MIXED = mail({
  headers: { 'Content-Type': 'multipart/mixed; boundary=outer' },
  body: `--outer
Content-Type: multipart/alternative; boundary="inner"

--inner
Content-Type: text/plain; charset=utf-8
Content-Transfer-Encoding: quoted-printable

Cr=C3=A8me
--inner
Content-Type: text/html

<p>Two
lines</p>
--inner--
--outer
Content-Type: image/png
Content-Transfer-Encoding: base64
Content-Disposition: attachment; filename*0*=utf-8''men%C3; filename*1*=%BC.png

${PNG.toString('base64')}
--outer--`,
});

describe('with imapflow', () => {
  test('a user reads, flags, moves and deletes, and JMAP shows each step', async () => {
    const ann = await server.addUser();
    for (const raw of subjects('Keep', 'File', 'Drop')) await server.deliver(ann, raw); // So that UIDs are in order.
    await using client = await connectFlow(server, ann, { secure: true, port: server.settings.imapsPort });

    const folders = await client.list();
    expect(folders.map(({ specialUse }) => specialUse).sort()).toEqual([
      '\\Archive',
      '\\Drafts',
      '\\Inbox',
      '\\Junk',
      '\\Sent',
      '\\Trash',
    ]);
    await client.mailboxOpen('INBOX');
    const fetched = await client.fetchAll('1:*', { source: true, envelope: true, emailId: true, threadId: true });
    expect(fetched.map(({ source }) => source)).toEqual(await ann.messagesIn('inbox'));
    expect(
      fetched.map(({ emailId: id, threadId, envelope }) => ({ id, threadId, subject: envelope?.subject })),
    ).toEqual(await ann.emailsIn('inbox', { properties: ['threadId', 'subject'] }));

    await client.messageFlagsAdd('1', ['\\Seen', '$Forwarded']);
    await client.messageMove('2', 'Archive');
    await client.messageDelete('2');
    expect(await ann.emailsIn('inbox')).toMatchObject([
      { subject: 'Keep', keywords: { $seen: true, $forwarded: true } },
    ]);
    expect(await ann.subjectsIn('archive')).toEqual(['File']);
  });

  test('an idle client hears of new mail, and of changes made by JMAP', async () => {
    const ann = await server.addUser();
    await using client = await connectFlow(server, ann);
    await client.mailboxOpen('INBOX');
    void client.idle();

    const [[arrival]] = await Promise.all([once(client, 'exists'), server.deliver(ann, mail())]);
    expect(arrival).toMatchObject({ count: 1 });
    const [{ id }] = await ann.emailsIn<{ id: string }>('inbox');
    const update = { [id]: { 'keywords/$flagged': true } };
    const [[change]] = await Promise.all([once(client, 'flags'), ann.call('Email/set', { update })]);
    expect(change.flags).toContain('\\Flagged');
    const [[gone]] = await Promise.all([once(client, 'expunge'), ann.call('Email/set', { destroy: [id] })]);
    expect(gone).toMatchObject({ seq: 1 });
  });

  test('a large message goes in and comes out unchanged, whole, by part and in pieces', async () => {
    const file = randomBytes(3_000_000);
    const encoded = file.toString('base64').replace(/.{76}/g, '$&\n');
    const raw = Buffer.from(MIXED.replace(PNG.toString('base64'), encoded.replaceAll('\n', '\r\n')));
    const ann = await server.addUser();
    await using client = await connectFlow(server, ann);
    await client.append('INBOX', raw);
    await client.mailboxOpen('INBOX');

    const [whole] = await client.fetchAll('1', { source: true });
    expect(whole.source?.equals(raw)).toBe(true);
    expect((await client.fetchAll('1', { envelope: true }))[0].envelope?.subject).toBe('Hello');
    expect((await buffer((await client.download('1', '2', { chunkSize: 700_000 })).content)).equals(file)).toBe(true);

    using imap = await talk(server, ann);
    await imap.ok('EXAMINE INBOX');
    const expected = `* 1 FETCH (BINARY[2]<5> ~{2000000}\r\n${file.toString('latin1', 5, 2_000_005)})\r\n`;
    expect((await imap.ok('FETCH 1 BINARY[2]<5.2000000>')).startsWith(expected)).toBe(true);
  });
});

describe('fetching', () => {
  test('groups in an envelope have paired markers, and nothing is decoded', async () => {
    const headers = { Cc: 'A: a@far.test;, B: b@far.test;' };
    const from = '=?utf-8?Q?Roe=2C_Ann?= <ann@far.test>';
    using imap = await inboxWith(
      mail({ from, to: 'undisclosed-recipients:;', subject: 'a "b"\r\n c', messageId: 'm@x', headers }),
    );

    const ann = '(("=?utf-8?Q?Roe=2C_Ann?=" NIL "ann" "far.test"))';
    const to = '((NIL NIL "undisclosed-recipients" NIL)(NIL NIL NIL NIL))';
    const cc =
      '((NIL NIL "A" NIL)(NIL NIL "a" "far.test")(NIL NIL NIL NIL)(NIL NIL "B" NIL)(NIL NIL "b" "far.test")(NIL NIL NIL NIL))';
    expect(lines(await imap.ok('FETCH 1 ENVELOPE'))[0]).toBe(
      `* 1 FETCH (ENVELOPE ("Tue, 05 Mar 2024 09:00:00 +0000" "a \\"b\\" c" ${ann} ${ann} ${ann} ${to} ${cc} NIL NIL "<m@x>"))`,
    );
    expect(await imap.user.emailsIn('inbox')).toMatchObject([{ to: [], cc: [{}, {}] }]);
  });

  test('the structure has its extension data, and the sizes of the sections', async () => {
    using imap = await inboxWith(MIXED);
    expect(lines(await imap.ok('FETCH 1 BODYSTRUCTURE'))[0]).toBe(
      '* 1 FETCH (BODYSTRUCTURE ((("text" "plain" ("charset" "utf-8") NIL NIL "quoted-printable" 10 0 NIL NIL NIL NIL)' +
        '("text" "html" ("charset" "us-ascii") NIL NIL "7bit" 17 1 NIL NIL NIL NIL) "alternative" ("boundary" "inner") NIL NIL NIL)' +
        `("image" "png" NIL NIL NIL "base64" 16 NIL ("attachment" ("filename*" "utf-8''men%C3%BC.png")) NIL NIL)` +
        ' "mixed" ("boundary" "outer") NIL NIL NIL))',
    );
    expect(
      await imap.ok('FETCH 1 (BODY.PEEK[1.1] BODY.PEEK[1.2] BODY.PEEK[2] BINARY.PEEK[1.1] BODY.PEEK[3])'),
    ).toContain(
      `(BODY[1.1] {10}\r\nCr=C3=A8me BODY[1.2] {17}\r\n<p>Two\r\nlines</p> BODY[2] {16}\r\n${PNG.toString('base64')}` +
        ' BINARY[1.1] {6}\r\nCr\xc3\xa8me BODY[3] NIL)',
    );
  });

  test('a partial fetch past the end gives what there is, and only a fetch without PEEK marks it read', async () => {
    const raw = `${mail().padEnd(698, '.')}\r\n`;
    using imap = await inboxWith(raw);
    expect(await imap.ok('UID FETCH 1 BODY.PEEK[]<0.65536>')).toContain(`(UID 1 BODY[]<0> {700}\r\n${raw})`);
    expect(await imap.ok('FETCH 1 BODY.PEEK[]<701.10>')).toContain('(BODY[]<701> {0}\r\n)');
    expect(await imap.ok('SEARCH UNSEEN')).toContain('* SEARCH 1\r\n');
    expect(await imap.ok('FETCH 1 BODY[TEXT]<0.5>')).toContain('FLAGS (\\Seen \\Recent) BODY[TEXT]<0> {5}\r\nHello)');
  });

  test('messages fetched one after another each come with their own bytes', async () => {
    const messages = subjects(...Array.from({ length: 40 }, (_, index) => `Number ${index}`));
    messages[9] = mail({ body: 'Too large to be read ahead.\n'.repeat(20_000) });
    using imap = await inboxWith();
    await imap.ok(`APPEND INBOX ${messages.map(literal).join(' ')}`);
    const up = [...messages.keys()];
    const order = [...up, ...up.toReversed(), 3, 4, 4, 5, 7, 6, 30, 31, 0];

    imap.socket.write(`${order.map((index) => `p FETCH ${index + 1} BODY.PEEK[]\r\n`).join('')}q NOOP\r\n`);
    const answerTo = (index) =>
      `* ${index + 1} FETCH (BODY[] {${messages[index].length}}\r\n${messages[index]})\r\np OK Done.\r\n`;
    expect(await imap.until(/^q .*\r\n/m)).toBe(`${order.map(answerTo).join('')}q OK Done.\r\n`);
  });

  test('a binary part is stored so that a plain fetch can carry it', async () => {
    const raw = 'Content-Type: application/octet-stream\r\nContent-Transfer-Encoding: binary\r\n\r\na\0b';
    using imap = await inboxWith();
    await imap.ok(`APPEND INBOX ~${literal(raw)}`);
    expect(await imap.ok('FETCH 1 (BODY.PEEK[1] BINARY.PEEK[1])')).toContain('{4}\r\nYQBi BINARY[1] ~{3}\r\na\0b)');
  });
});

describe('labels as folders', () => {
  test('\\Deleted and EXPUNGE belong to one folder, and other flags to the email', async () => {
    using imap = await inboxWith(...subjects('Both'));
    await imap.ok('COPY 1 Archive');
    await imap.ok('STORE 1 +FLAGS (\\Deleted \\Flagged)');
    await imap.ok('EXPUNGE');
    await imap.ok('SELECT Archive');
    expect(await imap.ok('FETCH 1 FLAGS')).toContain('(FLAGS (\\Flagged \\Recent))');
    expect(await imap.user.subjectsIn('inbox')).toEqual([]);
  });

  test("a keyword moves the modseq in every folder, and \\Deleted or a new label only in that folder's", async () => {
    using imap = await inboxWith(mail());
    const reader = (await server.stores()).mailstore.reader(imap.user.account);
    const mailboxes = await reader.mailboxes();
    /** As a node that has just started would read it. */
    const modseqIn = async (name: string) => {
      const view = await new MailboxViews().open(reader, mailboxes.find((each) => each.name === name).id);
      return view.entries[0].modseq;
    };
    const change = async (command: string) => {
      await imap.ok(command);
      return (await reader.state()).historyId;
    };

    await change('COPY 1 Archive');
    const flagged = await change('STORE 1 +FLAGS \\Flagged');
    expect([await modseqIn('Inbox'), await modseqIn('Archive')]).toEqual([flagged, flagged]);
    const copied = await change('COPY 1 Trash');
    const deleted = await change('STORE 1 +FLAGS \\Deleted');
    expect(await Promise.all(['Inbox', 'Archive', 'Trash'].map(modseqIn))).toEqual([deleted, flagged, copied]);
    await change('EXPUNGE');
    expect([await modseqIn('Archive'), await modseqIn('Trash')]).toEqual([flagged, copied]);
  });

  test('a date whose year in UTC has not four digits is refused', async () => {
    using imap = await inboxWith();
    for (const date of ['31-Dec-9999 23:00:00 -0200', '01-Jan-0000 01:00:00 +0200']) {
      expect(await imap.say(`APPEND INBOX "${date}" ${literal(mail())}`)).toMatch(/^NO \[CANNOT\] The year/);
    }
  });

  test('a copy into a folder that holds the message is a new email, and no UID comes twice', async () => {
    using imap = await inboxWith(...subjects('Twice'));
    expect(await imap.ok('COPY 1 INBOX')).toMatch(/OK \[COPYUID \d+ 1 2\]/);
    expect(new Set((await imap.user.emailsIn('inbox')).map(({ id }) => id)).size).toBe(2);
    await imap.ok('MOVE 1:2 Trash');
    await imap.ok('SELECT Trash');
    expect(await imap.ok('MOVE 2 INBOX')).toMatch(/OK \[COPYUID \d+ 2 3\].*\r\n\* 2 EXPUNGE/);
  });

  test('usage returns to nothing when IMAP and JMAP delete one mail at once', async () => {
    using imap = await inboxWith(mail({ body: 'x'.repeat(2 ** 20) }));
    await imap.ok('COPY 1 Archive');
    await imap.ok('STORE 1 +FLAGS \\Deleted');
    expect(await imap.ok('GETQUOTAROOT INBOX')).toContain('(STORAGE 1025 ');
    const [{ id }] = await imap.user.emailsIn('archive');
    await Promise.all([imap.ok('EXPUNGE'), imap.user.call('Email/set', { destroy: [id] })]);
    expect(await imap.ok('GETQUOTA ""')).toContain('(STORAGE 0 ');
  });

  test('several messages past the quota are refused together', async () => {
    using imap = await talk(server, await server.addUser(undefined, { quotaBytes: 300 }));
    expect(await imap.say(`APPEND INBOX ${literal(mail())} ${literal(mail())}`)).toContain('NO [OVERQUOTA]');
    expect(await imap.ok('STATUS INBOX (MESSAGES)')).toContain('(MESSAGES 0)');
  });

  test('import, APPEND and SMTP each move the state', async () => {
    using imap = await inboxWith();
    const { user } = imap;
    const { state } = await user.call('Email/get', { ids: [] });
    await imap.append('INBOX', mail());
    await server.deliver(user, mail());
    const [{ blobId }] = await user.emailsIn('inbox');
    await user.call('Email/import', {
      emails: { a: { blobId, mailboxIds: { [await user.mailboxId('archive')]: true } } },
    });

    const changes = await user.call('Email/changes', { sinceState: state });
    expect(changes.created).toHaveLength(3);
    expect(changes).toMatchObject({ oldState: state, newState: (await user.call('Email/get', { ids: [] })).state });
  });

  test('a draft that is not seen counts as unseen, and keeps its date', async () => {
    using imap = await inboxWith();
    await imap.append('Drafts (\\Draft) " 5-Mar-2019 10:00:00 +0100"', mail());
    expect(await imap.ok('LIST (SPECIAL-USE) "" D* RETURN (STATUS (MESSAGES UNSEEN))')).toContain(
      '* LIST (\\HasNoChildren \\Drafts) "/" Drafts\r\n* STATUS Drafts (MESSAGES 1 UNSEEN 1)',
    );
    expect(await imap.user.emailsIn('drafts')).toMatchObject([{ receivedAt: '2019-03-05T09:00:00Z' }]);
  });

  test('a folder named beyond ASCII can be listed, selected and renamed', async () => {
    using imap = await inboxWith();
    await imap.ok('CREATE "B&APw-ro &- Co/2020"');
    expect(await imap.ok('LIST "" B*')).toContain('* LIST (\\HasNoChildren) "/" "B&APw-ro &- Co/2020"');
    await imap.ok('SELECT "B&APw-ro &- Co/2020"');
    expect((await imap.user.call('Mailbox/get')).list).toContainEqual(
      expect.objectContaining({ name: '2020', parentId: await imap.user.mailboxId('Büro & Co') }),
    );
    await imap.ok('RENAME "B&APw-ro &- Co" "&AMQ-lter/B&APw-ro"');
    await imap.ok('ENABLE UTF8=ACCEPT');
    expect(Buffer.from(await imap.ok('LIST "" */2020'), 'latin1').toString()).toContain('"Älter/Büro/2020"');
  });

  test('a JMAP name with a slash is one folder', async () => {
    using imap = await inboxWith();
    await imap.user.call('Mailbox/set', { create: { a: { name: 'In/Out' } } });
    expect(await imap.ok('LIST "" In*t')).toContain('"/" "In&IhU-Out"');
    await imap.append('"In&IhU-Out"', mail());
    expect(await imap.user.subjectsIn('In/Out')).toEqual(['Hello']);
  });

  test('renaming INBOX moves its mail, and a subscription outlives its folder', async () => {
    using imap = await inboxWith(mail());
    expect(await imap.ok('RENAME inbox Old')).toContain('* 1 EXPUNGE');
    expect(await imap.user.subjectsIn('Old')).toEqual(['Hello']);
    await imap.ok('SUBSCRIBE Old');
    await imap.ok('DELETE Old');
    expect(await imap.ok('LIST (SUBSCRIBED) "" Old')).toContain('\\NonExistent \\Subscribed');
    await imap.ok('UNSUBSCRIBE Old');
    expect(await imap.ok('LSUB "" Old')).not.toContain('Old');
  });
});

describe('many connections', () => {
  test('sequence numbers hold until a connection is told of an expunge', async () => {
    using imap = await inboxWith(...subjects('a', 'b', 'c'));
    using other = await talk(server, imap.user);
    await other.ok('SELECT INBOX');
    await other.ok('MOVE 1 Trash');
    await other.append('INBOX', mail());

    expect(lines(await imap.ok('FETCH 3 UID'))).toEqual(['* 3 FETCH (UID 3)', '* 4 EXISTS', '* 3 RECENT', 'OK Done.']);
    expect(await imap.ok('SEARCH ALL')).toBe('* SEARCH 2 3 4\r\nOK [EXPUNGEISSUED] Done.\r\n');
    expect(lines(await imap.ok('STORE 1 +FLAGS \\Seen')).slice(-2)).toEqual([
      '* 1 FETCH (UID 1 FLAGS (\\Seen \\Recent))',
      'OK [EXPUNGEISSUED] Done.',
    ]);
    expect(await imap.say('COPY 1:2 Archive')).toMatch(/^\* 1 EXPUNGE\r\n\* 2 RECENT\r\nNO \[EXPUNGEISSUED\]/);
    expect(lines(await imap.ok('FETCH 3 UID'))[0]).toBe('* 3 FETCH (UID 4)');
  });

  test('the count of recent messages falls when one of them goes, in the session that has it', async () => {
    using imap = await inboxWith(...subjects('a', 'b', 'c'));
    using other = await talk(server, imap.user);
    await other.ok('SELECT INBOX');
    expect(await other.ok('MOVE 1 Trash')).not.toContain('RECENT');
    expect(lines(await imap.ok('NOOP'))).toEqual(['* 1 EXPUNGE', '* 2 RECENT', 'OK Done.']);
  });

  test('a message that another connection has moved cannot be claimed, nor given more keywords than any other', async () => {
    using imap = await inboxWith(...subjects('a', 'b'));
    using other = await talk(server, imap.user);
    await other.ok('SELECT INBOX');
    await other.ok('MOVE 1 Trash');
    expect(await imap.ok('UID SEARCH 1:2')).not.toContain('* 1 EXPUNGE');
    expect(await imap.ok('STORE 1:2 (UNCHANGEDSINCE 999) +FLAGS mine')).toContain('OK [MODIFIED 1]');
    const many = Array.from({ length: 101 }, (_, index) => `k${index}`);
    expect(await imap.say(`STORE 1 +FLAGS (${many.join(' ')})`)).toContain('NO [LIMIT]');
  });

  test('deleting a folder ends the other connections that have it selected', async () => {
    using imap = await inboxWith();
    using other = await talk(server, imap.user);
    await imap.ok('CREATE Work');
    for (const each of [imap, other]) await each.ok('SELECT Work');
    await imap.ok('DELETE Work');
    expect(await imap.ok('CLOSE')).not.toContain('BYE');
    await other.say('NOOP');
    await expect(other.ok('NOOP')).rejects.toThrow('closed the connection');
  });

  test('a conditional STORE leaves alone what another connection has changed', async () => {
    using imap = await inboxWith(...subjects('a', 'b'));
    const [, modseq] = /HIGHESTMODSEQ (\d+)/.exec(await imap.ok('ENABLE CONDSTORE')) ?? [];
    using other = await talk(server, imap.user);
    await other.ok('SELECT INBOX');
    await other.ok('STORE 2 +FLAGS \\Seen');
    expect(await imap.ok(`STORE 1:2 (UNCHANGEDSINCE ${modseq}) FLAGS.SILENT \\Answered`)).toContain('OK [MODIFIED 2]');
    expect(await imap.ok('SEARCH ANSWERED')).toContain('* SEARCH 1\r\n');
  });

  test.each(['kept', 'expired'])(
    'a client that returns learns what it missed, with the history %s',
    async (history) => {
      using imap = await inboxWith(...subjects('a', 'b', 'c', 'd'));
      const [, validity, modseq] = /UIDVALIDITY (\d+)[^]*HIGHESTMODSEQ (\d+)/.exec(await imap.ok('SELECT INBOX')) ?? [];
      await imap.ok('UNSELECT');
      const [, b, c, d] = await imap.user.emailsIn<{ id: string }>('inbox');
      await imap.user.call('Email/set', { update: { [c.id]: { 'keywords/$seen': true } }, destroy: [b.id, d.id] });
      if (history === 'expired') {
        const { database: sql } = await server.stores();
        await sql`update mail_accounts set history_floor = history_id where account_id = ${imap.user.account.id}`;
        await sql`delete from history where account_id = ${imap.user.account.id}`;
      }

      await imap.ok('ENABLE QRESYNC');
      const response = lines(await imap.ok(`SELECT INBOX (QRESYNC (${validity} ${modseq} 1:4))`));
      expect(response.filter((line) => /VANISHED|FETCH/.test(line))).toEqual([
        '* VANISHED (EARLIER) 2,4',
        expect.stringMatching(/^\* 2 FETCH \(UID 3 FLAGS \(\\Seen\) MODSEQ \(\d+\)\)$/),
      ]);
      expect(await imap.ok('UID MOVE 1 Trash')).toContain('* VANISHED 1\r\n');
    },
  );

  test('SELECT describes one moment, while other connections go on changing the mailbox', async () => {
    using imap = await inboxWith(...subjects('a', 'b', 'c'));
    await imap.ok('ENABLE QRESYNC');
    const [, validity] = /UIDVALIDITY (\d+)/.exec(await imap.ok('SELECT INBOX')) ?? [];
    let writers = 3;
    const writing = Array.from({ length: writers }, async () => {
      using other = await talk(server, imap.user);
      await other.ok('SELECT INBOX');
      for (let round = 0; round < 25; round++) {
        await other.append('INBOX', mail());
        await other.ok(`UID STORE 1:3 FLAGS k${round % 2}`);
        await other.ok('UID STORE 4:* FLAGS \\Deleted');
        await other.ok('UID EXPUNGE 4:*');
      }
    }).map((writer) => writer.finally(() => writers--));

    const answers = [];
    // oxlint-disable-next-line no-unmodified-loop-condition -- the writers count it down
    while (writers > 0) answers.push(await imap.ok(`SELECT INBOX (QRESYNC (${validity} 1))`));
    await Promise.all(writing);

    for (const answer of answers) {
      expect(answer.match(/\bEXISTS\b|VANISHED \d/g)).toEqual(['EXISTS']);
      const [highest, ...told] = [...answer.matchAll(/MODSEQ \(?(\d+)/g)].map(([, modseq]) => Number(modseq));
      expect(told.filter((modseq) => modseq > highest)).toEqual([]);
    }
  });

  test('a shared account is under Other Users, with the rights that its owner gave', async () => {
    using owner = await inboxWith(...subjects('Ours'));
    using guest = await inboxWith();
    const { shares } = (await server.stores()).directory;
    const shared = `"Other Users/${owner.user.address}/INBOX"`;
    expect(await guest.say(`SELECT ${shared}`)).toContain('NO [NONEXISTENT]');

    await shares.grant(owner.user.account, guest.user.account, { isReadOnly: true });
    await expect.poll(() => guest.ok('LIST "" *')).toContain(shared);
    expect(await guest.ok(`SELECT ${shared}`)).toContain('OK [READ-ONLY]');
    await guest.ok('FETCH 1 BODY[]');
    for (const command of [
      'STORE 1 FLAGS \\Seen',
      'MOVE 1 INBOX',
      'EXPUNGE',
      `COPY 1 ${shared}`,
      `APPEND ${shared} {1+}\r\nx`,
    ]) {
      expect(await guest.say(command)).toMatch(/^NO /);
    }
    expect(await owner.ok('SEARCH UNSEEN')).toContain('* SEARCH 1\r\n');

    await shares.grant(owner.user.account, guest.user.account, { isReadOnly: false });
    await expect.poll(() => guest.ok(`SELECT ${shared}`)).toContain('OK [READ-WRITE]');
    await guest.ok('MOVE 1 Archive');
    expect([await owner.user.subjectsIn('inbox'), await guest.user.subjectsIn('archive')]).toEqual([[], ['Ours']]);

    await shares.revoke(owner.user.account, guest.user.account);
    await guest.until(/^\* BYE/m);
  });

  test('a message that left a shared folder and came back is copied out of it once', async () => {
    using owner = await inboxWith(...subjects('Ours'));
    using guest = await inboxWith();
    const { shares } = (await server.stores()).directory;
    await shares.grant(owner.user.account, guest.user.account, { isReadOnly: true });
    await expect.poll(() => guest.say(`SELECT "Other Users/${owner.user.address}/INBOX"`)).toContain('OK [READ-ONLY]');

    for (const command of ['MOVE 1 Archive', 'SELECT Archive', 'MOVE 1 INBOX']) await owner.ok(command);
    // A plain FETCH may announce the new copy, but not that the old one has gone.
    await expect.poll(() => guest.say('FETCH 1 UID')).toContain('* 2 EXISTS');
    await guest.ok('UID COPY 1:* Archive');
    expect(await guest.user.subjectsIn('archive')).toEqual(['Ours']);
  });
});

describe('searching', () => {
  const found = async (imap: { ok(command: string): Promise<string> }, command: string) =>
    lines(await imap.ok(command))[0];

  test('mail is found after ids have leapt, as they do when an old backup is restored', async () => {
    using imap = await inboxWith(...subjects('Walrus before'));
    const { database } = await server.stores();
    await database`update mail_accounts set last_id = last_id + 2e12 where account_id = ${imap.user.account.id}`;
    await imap.append('INBOX', mail({ subject: 'Walrus after' }));
    expect(await found(imap, 'SEARCH TEXT walrus')).toBe('* SEARCH 1 2');
  });

  test('any piece of an address or a word is found', async () => {
    const odd = '<billing (x)@ (y) south.test>';
    using imap = await inboxWith(
      mail({ from: 'billing@north.test', body: 'The quarterly figures' }),
      mail({ from: odd }),
    );
    for (const piece of ['north', '@north.test', 'ing@nor'])
      expect(await found(imap, `SEARCH FROM ${piece}`)).toBe('* SEARCH 1');
    expect(await found(imap, 'SEARCH FROM bill')).toBe('* SEARCH 1 2');
    expect(await found(imap, 'SEARCH FROM billing@south.test')).toBe('* SEARCH 2');
    expect(await found(imap, 'SEARCH BODY "ARTERLY fig"')).toBe('* SEARCH 1');
    expect(await found(imap, 'SEARCH OR BODY "figures quarterly" NOT TEXT "y figure"')).toBe('* SEARCH 2');
  });

  test('an address that was sent in punycode is found by its letters', async () => {
    using imap = await inboxWith(mail({ from: 'info@xn--bcher-kva.test' }));
    expect(await found(imap, `SEARCH CHARSET UTF-8 FROM ${literal('info@bücher.test')}`)).toBe('* SEARCH 1');
  });

  test('text beyond ASCII is found however it is spelt', async () => {
    using imap = await inboxWith(...subjects('Cream', '=?iso-8859-1?Q?Cr=E8me?='));
    for (const text of ['Crème', 'creme', 'Crème'.normalize('NFD')]) {
      expect(await found(imap, `SEARCH CHARSET UTF-8 SUBJECT ${literal(text)}`)).toBe('* SEARCH 2');
    }
    expect(await found(imap, 'SEARCH CHARSET ISO-8859-1 SUBJECT {5+}\r\nCr\xe8me')).toBe('* SEARCH 2');
    expect(await imap.say('SEARCH CHARSET NONE SUBJECT a')).toContain('NO [BADCHARSET');
    await imap.ok('ENABLE UTF8=ACCEPT');
    expect(await found(imap, 'SEARCH SUBJECT "Cr\xc3\xa8me"')).toBe('* SEARCH 2');
  });

  test("the day of sending is the sender's, in any zone", async () => {
    const dates = ['23:30 -0800', '00:30 +1400', '23:30 -1900', '00:30 +2300'].map((time) => `5 Aug 2002 ${time}`);
    using imap = await inboxWith(...dates.map((date) => mail({ headers: { Date: date } })));
    expect(await found(imap, 'SEARCH SENTON 5-Aug-2002')).toBe('* SEARCH 1 2 3 4');
    expect(await found(imap, 'SEARCH OR SENTBEFORE 5-Aug-2002 SENTSINCE 6-Aug-2002')).toBe('* SEARCH');
    expect(await found(imap, 'SORT (DATE) UTF-8 ALL')).toBe('* SORT 4 2 1 3');
  });

  test('IMAP4rev2 answers with ESEARCH, and a saved result follows its messages', async () => {
    using imap = await inboxWith(...subjects('a', 'needle', 'needle'));
    await imap.ok('ENABLE IMAP4rev2');
    expect(await found(imap, 'UID SEARCH SUBJECT needle')).toMatch(/^\* ESEARCH \(TAG "\w+"\) UID ALL 2:3$/);
    await imap.ok('SEARCH RETURN (SAVE) SUBJECT needle');
    await imap.ok('MOVE 1:2 Trash');
    expect(lines(await imap.ok('FETCH $ (UID FLAGS)'))).toEqual(['* 1 FETCH (UID 3 FLAGS ())', 'OK Done.']);
  });

  test('messages are sorted and threaded', async () => {
    using imap = await inboxWith(
      mail({ subject: 'Plan', messageId: 'a@x', to: 'zoe@far.test' }),
      mail({ subject: 'Lunch', to: 'mia@far.test' }),
      mail({ subject: 'Re: Plan', messageId: 'b@x', references: ['a@x'], to: 'abe@far.test' }),
      mail({ subject: 'Other words', references: ['a@x', 'unseen@x'] }),
      mail({ subject: 'Re: Lunch' }),
    );
    expect(await found(imap, 'SORT (REVERSE SUBJECT) UTF-8 ALL')).toBe('* SORT 1 3 4 2 5');
    expect(await found(imap, 'SORT (TO) UTF-8 1:3')).toBe('* SORT 3 2 1');
    expect(await found(imap, 'THREAD REFERENCES UTF-8 ALL')).toBe('* THREAD (1 (3)(4))(2 5)');
    expect(await found(imap, 'THREAD ORDEREDSUBJECT UTF-8 ALL')).toBe('* THREAD (1 3)(2 5)(4)');
  });
});

test('after all this, the rows, the counts and the references agree', async () => {
  expect(await (await server.stores()).mailstore.verify()).toEqual([]);
});
