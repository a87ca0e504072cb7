import { emailIds } from '@postern/mailstore';
import { z } from 'zod';
import { Problem } from '../../http/problem.ts';
import { route } from '../route.ts';

export const deleteMessage = route({
  method: 'DELETE',
  path: '/v1/messages/{id}',
  summary: 'Delete a message for good',
  description: 'To be able to undo it, add the label TRASH instead.',
  needs: 'write',
  params: { id: z.string() },
  errors: { 404: 'There is no such message.' },
  run: ({ api, account }, { params }) =>
    api.mailstore.write(account, async (writer) => {
      const [email] = await writer.loadEmails([emailIds.parse(account.id, params.id)?.key ?? -1]);
      if (!email) throw new Problem(404, 'There is no such message.');
      writer.destroyEmail(email);
    }),
});
