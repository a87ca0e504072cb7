import { hash } from 'node:crypto';
import { mkdir, rename, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { StoredModel } from '@postern/spam';
import { ImapConversation, mail, startServer } from '@postern/testkit';
import { afterAll, describe, expect, test } from 'vitest';

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());
const { database, outbox } = await server.stores();

function authenticate(domain) {
  server.dns.set(domain, 'TXT', ['v=spf1 ip4:127.0.0.1 -all']);
  server.dns.set(`_dmarc.${domain}`, 'TXT', ['v=DMARC1; p=none']);
}

/** Delivers a message, and gives its email with its verdict. */
async function arrive(user, { from = 'sender@far.test', envelopeFrom = /[^<]*@[^>]*/.exec(from)[0], ...rest } = {}) {
  await server.smtp.send({ from: envelopeFrom, to: user.address, raw: mail({ from, ...rest }) });
  await server.drained();
  const { ids } = await user.call('Email/query', { limit: 1 });
  const [email] = (await user.call('Email/get', { ids, properties: ['keywords', 'mailboxIds'] })).list;
  const [verdict] = (await user.call('SpamVerdict/get', { ids })).list;
  const isInJunk = (await user.mailboxId('junk')) in email.mailboxIds;
  return { ...email, ...verdict, isInJunk, codes: verdict.reasons.map(({ code }) => code) };
}

async function move(user, { id }, role) {
  await user.call('Email/set', { update: { [id]: { mailboxIds: { [await user.mailboxId(role)]: true } } } });
  await learnt();
}

async function learnt() {
  await expect.poll(async () => (await database`select from junk_moves`).length).toBe(0);
}

describe('untrained', () => {
  test('newsletters, receipts and codes reach the Inbox, and only marketing is a promotion', async () => {
    const ann = await server.addUser();
    const headers = { 'List-Unsubscribe': '<mailto:stop@shop.test>' };
    const offer = await arrive(ann, { subject: '30% off everything', headers });
    const receipt = await arrive(ann, { subject: 'Your receipt', body: 'Discount: 30% off', headers });
    const code = await arrive(ann, { subject: 'Your code is 123456' });

    expect(offer).toMatchObject({ isInJunk: false, codes: ['bulkUnaligned', 'bulkWithoutOneClick'] });
    expect([offer, receipt, code].map(({ keywords }) => keywords)).toEqual([{ $promotions: true }, {}, {}]);
    expect(await ann.subjectsIn('junk')).toEqual([]);
  });

  test('a look-alike goes to Junk with a reason in words, until the user has written to it', async () => {
    const ann = await server.addUser();
    authenticate('examp1e.test');
    const first = await arrive(ann, { from: 'it@examp1e.test' });
    expect(first).toMatchObject({
      isInJunk: true,
      reasons: [{ text: expect.stringContaining('look like example.test') }],
    });

    const content = Buffer.from(mail({ from: ann.address }));
    await outbox.submit(ann.account, { sender: ann.address, recipients: [{ address: 'it@examp1e.test' }], content });
    expect(await arrive(ann, { from: 'it@examp1e.test' })).toMatchObject({ isInJunk: false, score: 0 });
    expect(await arrive(ann, { from: 'it@examp1e.test', envelopeFrom: 'forger@far.test' })).toMatchObject({
      isInJunk: true,
    });
  });

  test("a colleague's name counts against a stranger, but one's own does not", async () => {
    const [ann, boss] = [await server.addUser(), await server.addUser(undefined, { name: 'Dana Kühn' })];
    const from = '"Kuhn, Dana" <ceo@far.test>';
    expect((await arrive(ann, { from })).codes).toEqual(['colleagueName']);
    expect((await arrive(boss, { from })).codes).toEqual([]);
  });

  test('a sender cannot write its own verdict', async () => {
    const headers = { 'X-Postern-Verdict': 'good score=0 sender=bank.test' };
    expect(await arrive(await server.addUser(), { headers })).toMatchObject({ sender: null });
  });

  test('moving mail to Junk sends its author there, and moving it back undoes that', async () => {
    const [ann, bob] = [await server.addUser(), await server.addUser()];
    const first = await arrive(ann);
    await move(ann, first, 'junk');
    const second = await arrive(ann);
    expect(second).toMatchObject({ isInJunk: true, codes: ['reportedSender'] });
    expect((await arrive(bob)).isInJunk).toBe(false);

    await move(ann, second, 'trash');
    expect((await arrive(ann)).isInJunk).toBe(true);
    await move(ann, first, 'inbox');
    expect((await arrive(ann)).codes).toEqual([]);
  });

  test('emptying Junk takes no report back, even if a label keeps the email', async () => {
    const ann = await server.addUser();
    const email = await arrive(ann);
    const [junk, archive] = [await ann.mailboxId('junk'), await ann.mailboxId('archive')];
    for (const mailboxIds of [{ [junk]: true, [archive]: true }, { [archive]: true }]) {
      await ann.call('Email/set', { update: { [email.id]: { mailboxIds } } });
      await learnt();
    }
    expect((await arrive(ann)).codes).toEqual(['reportedSender']);
  });

  test('a move by IMAP teaches too', async () => {
    const ann = await server.addUser();
    await arrive(ann);
    using imap = await ImapConversation.logIn(server.settings.imapPort, ann);
    await imap.ok('SELECT INBOX');
    await imap.ok('MOVE 1 Junk');
    await learnt();
    expect((await arrive(ann)).codes).toEqual(['reportedSender']);
  });

  test('a client that moves by APPEND and delete teaches too, and an import does not', async () => {
    const ann = await server.addUser();
    authenticate('pushy.test');
    const from = 'news@pushy.test';
    await arrive(ann, { from });
    using imap = await ImapConversation.logIn(server.settings.imapPort, ann);
    const append = async (mailbox, raw) => {
      await imap.append(mailbox, raw);
      await learnt();
    };
    await imap.ok('SELECT INBOX');
    const [, length, rest] = /\{(\d+)\}\r\n(.*)/s.exec(await imap.ok('FETCH 1 BODY.PEEK[]'));
    const download = rest.slice(0, Number(length));
    await imap.ok('STORE 1 +FLAGS (\\Deleted)');
    await imap.ok('EXPUNGE');

    await append('Junk', mail({ from: 'old@far.test' }));
    await append('INBOX', download);
    expect(await database`select from spam_lessons where account_id = ${ann.account.id}`).toHaveLength(0);
    await append('Junk', download);
    expect((await arrive(ann, { from })).codes).toEqual(['reportedSender']);
    await append('INBOX', download);
    expect((await arrive(ann, { from })).codes).toEqual([]);
  });

  test('three people who report a sender give it a bad name; each counts once, and may opt out', async () => {
    authenticate('pest.test');
    const from = 'news@pest.test';
    const [ann, bob, cy, dee] = await Promise.all([1, 2, 3, 4].map(() => server.addUser()));
    for (const [n, user] of [ann, ann, bob].entries())
      await move(user, await arrive(user, { from: `${n}@pest.test` }), 'junk');
    expect((await arrive(dee, { from })).codes).toEqual([]);

    await move(cy, await arrive(cy, { from }), 'junk');
    await expect.poll(() => arrive(dee, { from })).toMatchObject({ isInJunk: true, codes: ['reputation'] });
    await cy.call('SpamSettings/set', { update: { singleton: { sharesReports: false } } });
    await expect.poll(() => arrive(dee, { from })).toMatchObject({ isInJunk: false });
  });
});

describe('trained', () => {
  const VOCABULARY = {
    spam: 'pills winner casino jackpot cheap loan urgent prize million replica miracle lottery guaranteed'.split(' '),
    ham: 'meeting patch review lunch agenda budget draft thanks tomorrow kernel minutes invoice schedule'.split(' '),
  };
  const textOf = (kind, seed) =>
    Array.from(hash('sha256', String(seed), 'buffer'), (byte) => VOCABULARY[kind][byte % 13]).join(' ');
  const partsOf = (kind, seed) => ({ subject: textOf(kind, seed).slice(0, 20), body: textOf(kind, seed) });
  const example = (kind, seed) => mail(partsOf(kind, seed));
  const modelHash = async () => hash('sha256', (await new StoredModel(database).follow()).bytes);

  test('the commands train from a folder of files and links and from an mbox, and score files', async () => {
    const folder = join(server.settings.dataDir, 'examples');
    const [spam, ham] = [join(folder, 'spam'), join(folder, 'ham.mbox')];
    const seeds = Array.from({ length: 700 }, (_, seed) => seed);
    await mkdir(spam, { recursive: true });
    for (const seed of seeds) {
      await writeFile(join(folder, `${seed}.txt`), example('spam', seed));
      await (seed % 2 === 0 ? rename : symlink)(join(folder, `${seed}.txt`), join(spam, `${seed}.txt`));
    }
    await writeFile(
      ham,
      seeds.map((seed) => `From a@far.test Tue Mar  5 09:00:00 2024\n${example('ham', seed)}\n`).join(''),
    );
    const files = [join(folder, 'a.eml'), join(folder, 'b.eml')];
    await writeFile(files[0], example('spam', 'new'));
    await writeFile(files[1], `From a@far.test Tue Mar  5 09:00:00 2024\n${example('ham', 'new')}`);

    expect((await server.cli(['spam', 'train', '--spam', spam, '--ham', ham])).stdout).toMatch(
      /700 spam and 700 good.*in use/,
    );
    const [bad, good] = JSON.parse((await server.cli(['spam', 'check', ...files, '--json'])).stdout);
    expect([bad, good]).toMatchObject(files.map((file) => ({ file, reasons: [{ code: 'classifier' }] })));
    expect([bad.score >= 5, good.score < 0]).toEqual([true, true]);

    const ann = await server.addUser();
    expect(await arrive(ann, partsOf('spam', 'live'))).toMatchObject({
      isInJunk: true,
      codes: ['classifier'],
    });
    expect((await arrive(ann, partsOf('ham', 'live'))).isInJunk).toBe(false);
  });

  test("a move teaches the site and adjusts the user's own verdicts, and moving back restores the model exactly", async () => {
    const [ann, bob] = [await server.addUser(), await server.addUser()];
    const body =
      'Our vineyard invites connoisseurs to an exclusive tasting of vintage wines beside the lake, with cheeses from the valley.';
    const before = await modelHash();
    const first = await arrive(ann, { from: 'one@wine.test', body });

    await move(ann, first, 'junk');
    expect(await modelHash()).not.toBe(before);
    expect(await arrive(ann, { from: 'two@wine.test', body })).toMatchObject({
      isInJunk: true,
      codes: expect.arrayContaining(['personal']),
    });
    expect((await arrive(bob, { from: 'two@wine.test', body })).codes).toEqual(['classifier']);

    await move(ann, first, 'archive');
    expect(await modelHash()).toBe(before);
  });
});
