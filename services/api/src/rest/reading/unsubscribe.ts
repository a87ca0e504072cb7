import { emailIds } from '@postern/mailstore';
import { asUrls, lastHeader, type Part } from '@postern/mime';
import { readVerdict } from '@postern/spam';
import { z } from 'zod';
import { parseEach } from '../../blobs/parse-each.ts';
import { Problem } from '../../http/problem.ts';
import { route } from '../route.ts';
import { failedDependency } from './failed-dependency.ts';

const ONE_CLICK = 'List-Unsubscribe=One-Click';
const errors = {
  404: 'There is no such message.',
  422: 'The message does not offer one-click unsubscribe from a proven sender.',
  424: 'The sender did not take the request.',
};

export const unsubscribe = route({
  method: 'POST',
  path: '/v1/messages/{id}/unsubscribe',
  summary: 'Unsubscribe from the list that sent a message (RFC 8058)',
  needs: 'write',
  params: { id: z.string() },
  errors,
  async run({ api, account, reader }, { params }) {
    const [email] = await reader.emails([emailIds.parse(account.id, params.id)?.key ?? -1]);
    if (!email) throw new Problem(404, errors[404]);
    const urls: string[] = [];
    await parseEach(reader, [email], (_, root) => void urls.push(...oneClickUrls(root)));
    // Else anyone could make us post to an address of their choice, under another's name (RFC 8058 §4).
    if (!urls[0] || readVerdict(email).sender === null) throw new Problem(422, errors[422]);

    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    const posting = api.targets.request(urls[0], { method: 'POST', headers, body: ONE_CLICK, maxBytes: 0 });
    const { status } = await posting.catch(failedDependency);
    if (status >= 400) throw new Problem(424, `${errors[424]} It answered with status ${status}.`);
  },
});

function oneClickUrls({ headers }: Part): string[] {
  const valueOf = (key: string) => lastHeader(headers, key)?.value ?? '';
  if (!valueOf('list-unsubscribe-post').toLowerCase().includes(ONE_CLICK.toLowerCase())) return [];
  return asUrls(valueOf('list-unsubscribe'))?.filter((url) => /^https:\/\//i.test(url)) ?? [];
}
