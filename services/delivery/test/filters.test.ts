import { readBlobs } from '@postern/blobs';
import { mail, startServer } from '@postern/testkit';
import { afterAll, describe, expect, test } from 'vitest';

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());

async function userWithScript(content) {
  const user = await server.addUser();
  const set = await user.call('SieveScript/set', { create: { a: { content } }, onSuccessActivateScript: '#a' });
  expect(set.notCreated).toBeNull();
  return user;
}

async function storyOf(queueId) {
  await server.drained();
  const events = await (await server.stores()).trace.find([queueId], 1);
  return events.at(-1).detail;
}

describe('managing scripts', () => {
  test('a script is saved, activated, downloaded, replaced and destroyed', async () => {
    const ann = await server.addUser();
    const create = { a: { name: 'Main', content: 'keep;' }, b: { content: 'discard;' } };
    const { created, oldState } = await ann.call('SieveScript/set', { create, onSuccessActivateScript: '#a' });
    const [a, b] = [created.a.id, created.b.id];
    expect([created.a.isActive, created.b.isActive]).toEqual([true, false]);
    expect(String(await (await ann.jmap()).download(created.a.blobId))).toBe('keep;');
    expect((await ann.call('SieveScript/query', { filter: { isActive: true } })).ids).toEqual([a]);

    const refused = await ann.call('SieveScript/set', {
      create: { c: { name: 'Main', content: '' }, d: { content: 'kep;' }, e: { blobId: 'none' } },
      destroy: [a],
      onSuccessActivateScript: b,
    });
    expect(refused).toMatchObject({
      notCreated: {
        c: { type: 'alreadyExists', existingId: a },
        d: { type: 'invalidSieve' },
        e: { type: 'blobNotFound' },
      },
      notDestroyed: { [a]: { type: 'sieveIsActive' } },
      updated: null,
    });

    const update = { [b]: { blobId: created.a.blobId } };
    const { updated } = await ann.call('SieveScript/set', { update, onSuccessActivateScript: b });
    expect(updated).toEqual({ [a]: { isActive: false }, [b]: { isActive: true, blobId: expect.any(String) } });
    await ann.call('SieveScript/set', { destroy: [a] });
    expect((await ann.call('SieveScript/get', { properties: ['content'] })).list).toEqual([
      { id: b, content: 'keep;' },
    ]);
    expect((await ann.call('SieveScript/changes', { sinceState: oldState })).created).toEqual([b]);

    const bob = await server.addUser();
    const stolen = await bob.call('SieveScript/validate', { blobId: updated[b].blobId });
    expect(stolen.error.type).toBe('blobNotFound');
  });

  test('trying a script on past mail tells what it would do, and does none of it', async () => {
    const ann = await server.addUser();
    await server.deliver(ann, mail({ subject: 'Invoice' }), mail({ subject: 'Lunch' }));
    const content = `require ["fileinto", "mailbox", "envelope"];
      if allof (header "subject" "invoice", envelope "from" "sender@far.test") { fileinto :create "Bills"; }`;
    const [invoice] = await ann.emailsIn('inbox');

    expect(await ann.call('SieveScript/try', { content })).toMatchObject({
      tried: 2,
      results: [{ emailId: invoice.id, actions: [{ type: 'fileinto', mailbox: 'Bills' }] }],
    });
    await expect(ann.mailboxId('Bills')).rejects.toThrow('no mailbox');
    expect((await ann.call('SieveScript/try', { content: '\nif' })).error.description).toMatch(/^Line 2/);
  });

  test('there is one VacationResponse', async () => {
    const ann = await server.addUser();
    const update = { singleton: { isEnabled: true, subject: 'Away' }, other: {} };
    expect(await ann.call('VacationResponse/set', { create: { a: {} }, update, destroy: ['singleton'] })).toMatchObject(
      {
        notCreated: { a: { type: 'singleton' } },
        notUpdated: { other: { type: 'notFound' } },
        notDestroyed: { singleton: { type: 'singleton' } },
      },
    );
    expect((await ann.call('VacationResponse/get')).list).toEqual([
      {
        id: 'singleton',
        isEnabled: true,
        subject: 'Away',
        fromDate: null,
        toDate: null,
        textBody: null,
        htmlBody: null,
      },
    ]);
  });
});

describe('filing', () => {
  test('mail is filed, flagged and discarded, and a change of script holds for the next message', async () => {
    const ann = await userWithScript(`require ["fileinto", "mailbox", "variables", "imap4flags", "copy"];
      if header :matches "subject" "[*]*" { fileinto :create :flags "\\\\Seen" "Lists/\${1}"; }
      elsif header :is "subject" "Both" { fileinto :copy "archive"; }
      elsif header :is "subject" "Noise" { discard; }`);
    await server.deliver(
      ann,
      mail({ subject: '[büro] One' }),
      mail({ subject: '[büro] Two' }),
      mail({ subject: 'Both' }),
    );
    const noise = await server.smtp.send({ to: ann.address, raw: mail({ subject: 'Noise' }) });

    expect(await storyOf(noise)).toContain('discarded by the filter');
    expect(await ann.emailsIn('büro')).toMatchObject([{ keywords: { $seen: true } }, { subject: '[büro] Two' }]);
    expect(await ann.subjectsIn('archive')).toEqual(['Both']);

    await ann.call('SieveScript/set', { onSuccessDeactivateScript: true });
    await server.deliver(ann, mail({ subject: 'Noise' }));
    expect(await ann.subjectsIn('inbox')).toEqual(['Both', 'Noise']);
  });

  test('a mailbox path that a sender makes too deep keeps the message, and makes no mailbox', async () => {
    const ann = await userWithScript(`require ["fileinto", "mailbox", "variables"];
      if header :matches "list-id" "*" { fileinto :create "Lists/\${1}"; }`);
    const raw = mail({ headers: { 'List-Id': 'a/'.repeat(100_000) } });
    expect(await storyOf(await server.smtp.send({ to: ann.address, raw }))).toMatch(/^Inbox; .*nest at most 50 deep/);
    await expect(ann.mailboxId('Lists')).rejects.toThrow('no mailbox');
  });

  test.each([
    ['fileinto "Gone";', 'There is no mailbox "Gone"'],
    ['fileinto :create "";', 'cannot be made'],
  ])('a failing script keeps the message, and the trace says why: %s', async (command, words) => {
    const ann = await userWithScript(`require ["fileinto", "mailbox"]; ${command}`);
    expect(await storyOf(await server.smtp.send({ to: ann.address, raw: mail() }))).toContain(words);
    expect(await ann.subjectsIn('inbox')).toEqual(['Hello']);
  });
});

describe('mail that filters send', () => {
  server.dns.set('proven.test', 'TXT', ['v=spf1 ip4:127.0.0.1 -all']);
  server.dns.set('_dmarc.bank.test', 'TXT', ['v=DMARC1; p=quarantine']);
  const forged = (to) => ({ to, from: 'a@proven.test', raw: mail({ to, from: 'boss@bank.test' }) });

  /** In local mode, mail for other domains waits in the outbox. */
  async function sentFor({ account }) {
    await server.drained();
    const { database, mailstore } = await server.stores();
    const rows = await database`
      select m.sender, r.address, encode(blob, 'hex') as blob
      from outbox_messages m join outbox_recipients r using (account_id, queue_id)
      where account_id = ${account.id} order by accepted_at`;
    const contents = await readBlobs(
      mailstore.shelf(0),
      rows.map(({ blob }) => blob),
    );
    return rows.map(({ sender, address }, index) => ({ sender, to: address, text: String(contents[index]) }));
  }

  test('a redirect passes the message on unchanged, but not junk, and not in a circle', async () => {
    const ann = await userWithScript('redirect "Ann@far.test";');
    const raw = mail({ subject: 'On' });
    await server.deliver(ann, raw, mail({ subject: 'Back', headers: { 'Delivered-To': ann.address } }));
    await server.smtp.send(forged(ann.address));

    const sent = await sentFor(ann);
    expect(sent).toMatchObject([{ to: 'Ann@far.test' }]);
    expect(sent[0].text.endsWith(raw)).toBe(true);
    expect([await ann.subjectsIn('inbox'), await ann.subjectsIn('junk')]).toEqual([['Back'], ['Hello']]);
  });

  test.each(['redirect', 'redirect :copy'])('after %s, a message that comes back is there once', async (redirect) => {
    const ann = await userWithScript(`require "copy"; ${redirect} "ann@far.test";`);
    await server.deliver(ann, mail({ subject: 'Round' }));
    const [{ text }] = await sentFor(ann);
    await server.deliver(ann, text);
    expect(await ann.subjectsIn('inbox')).toEqual(['Round']);
  });

  test('a user here to whom mail is redirected knows as much of its sender as the first did', async () => {
    const bob = await userWithScript(
      'require "fileinto"; if header :contains "X-Postern-Verdict" "sender=proven.test" { fileinto "Archive"; }',
    );
    const ann = await userWithScript(`redirect "${bob.address}";`);
    await server.smtp.send({ from: 'a@proven.test', to: ann.address, raw: mail({ from: 'a@proven.test' }) });
    await expect.poll(() => bob.subjectsIn('archive')).toEqual(['Hello']);

    await server.deliver(bob, mail({ subject: 'Forged', headers: { 'X-Postern-Verdict': 'good sender=proven.test' } }));
    expect(await bob.subjectsIn('archive')).toEqual(['Hello']);
  });

  test('a declined redirect adds no mailbox to the one that the script chose', async () => {
    const ann = await userWithScript('require ["fileinto", "copy"]; redirect :copy "a@far.test"; fileinto "Archive";');
    await server.deliver(ann, mail({ headers: { 'Delivered-To': ann.address } }));
    expect([await ann.subjectsIn('inbox'), await ann.subjectsIn('archive')]).toEqual([[], ['Hello']]);
  });

  test('mail that a script files in Junk gets no vacation reply', async () => {
    const ann = await userWithScript('require "fileinto"; if exists "Delivered-To" { fileinto "Junk"; }');
    await ann.call('VacationResponse/set', { update: { singleton: { isEnabled: true, textBody: 'Away' } } });
    await server.deliver(ann, mail({ to: ann.address }));
    expect([await sentFor(ann), await ann.subjectsIn('junk')]).toEqual([[], ['Hello']]);
  });

  test('a rejection goes only to a proven sender; otherwise the message goes to Junk', async () => {
    const ann = await userWithScript('require "reject"; reject "Not wanted";');
    await server.smtp.send({ from: 'a@proven.test', to: ann.address, raw: mail({ subject: 'Proven' }) });
    await server.deliver(ann, mail({ subject: 'Unproven' }));

    const text = expect.stringMatching(/Subject: Rejected: Proven.*Not wanted.*MDN-sent-automatically; deleted/s);
    expect(await sentFor(ann)).toEqual([{ sender: '', to: 'a@proven.test', text }]);
    expect([await ann.subjectsIn('inbox'), await ann.subjectsIn('junk')]).toEqual([[], ['Unproven']]);
  });

  test('a rule does not lend its folder to a forgery', async () => {
    const ann = await userWithScript(
      'require "fileinto"; if address :domain "from" "bank.test" { fileinto "Archive"; }',
    );
    expect(await storyOf(await server.smtp.send(forged(ann.address)))).toMatch(/^Junk; spam score \d+: quarantined/);
  });

  test('a person is told once that the user is away; lists, bounces, programs and junk never are', async () => {
    const ann = await server.addUser();
    const to = ann.address;
    const away = (patch) => ann.call('VacationResponse/set', { update: { singleton: patch } });
    await away({ isEnabled: true, htmlBody: '<p>Zurück im Mai</p>', fromDate: '2999-01-01T00:00:00Z' });
    await server.deliver(ann, mail({ to }));
    await away({ fromDate: null });

    const unanswered = [
      { from: '', raw: mail({ to }) },
      { from: 'no-reply@far.test', raw: mail({ to }) },
      { from: 'a@far.test', raw: mail({ to, headers: { 'List-Id': '<talk.far.test>' } }) },
      { from: 'b@far.test', raw: mail({ to, headers: { 'Auto-Submitted': 'auto-replied' } }) },
      { from: 'c@far.test', raw: mail({ to, headers: { Precedence: 'bulk' } }) },
      { from: 'd@far.test', raw: mail({ to: 'another@far.test' }) },
      forged(to),
    ];
    for (const envelope of unanswered) await server.smtp.send({ to, ...envelope });
    await server.deliver(ann, mail({ to, subject: 'Lunch', messageId: 'm1@far.test' }), mail({ to }));

    const sent = await sentFor(ann);
    expect(sent).toMatchObject([{ sender: '', to: 'sender@far.test' }]);
    for (const line of [
      'Subject: Auto: Lunch',
      'Auto-Submitted: auto-replied',
      'In-Reply-To: <m1@far.test>',
      'Zur=C3=BCck im Mai',
    ]) {
      expect(sent[0].text).toContain(line);
    }
  });

  test("a script's reply cannot be from somebody else", async () => {
    const ann = await userWithScript(`require "vacation";
      vacation :mime :from "boss@bank.test" :subject "Gone" "Content-Type: text/html\n\n<b>Away</b>";`);
    await server.deliver(ann, mail({ to: ann.address }));
    const [{ text }] = await sentFor(ann);
    expect(text).toMatch(new RegExp(`From: ${ann.address}.*Subject: Gone.*text/html.*<b>Away</b>`, 's'));
  });
});
