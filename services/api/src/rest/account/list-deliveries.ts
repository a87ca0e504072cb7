import { storiesFor } from '@postern/trace';
import { z } from 'zod';
import { route } from '../route.ts';
import { instant, pageSize } from '../values.ts';

const step = z.object({ at: instant, kind: z.string(), detail: z.string().nullable() });
const story = z.object({
  queueId: z.string().nullable(),
  from: z.string(),
  to: z.array(z.string()),
  steps: z.array(step),
});

export const listDeliveries = route({
  method: 'GET',
  path: '/v1/account/deliveries',
  summary: 'Tell what happened to mail addressed to the user, refused mail included, newest first',
  needs: 'login',
  query: { sender: z.string().max(320).optional().describe('Part of the envelope sender'), limit: pageSize(50, 500) },
  response: z.object({ messages: z.array(story) }),
  async run({ api, account }, { query }) {
    const stories = await storiesFor(api.trace, account.id, query.limit, query.sender);
    const messages = stories.map(({ steps, ...rest }) => ({
      ...rest,
      steps: steps.map((each) => ({ ...each, at: new Date(each.at).toISOString() })),
    }));
    return { messages };
  },
});
