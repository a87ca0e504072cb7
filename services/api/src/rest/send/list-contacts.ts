import { z } from 'zod';
import { formatUtcDate } from '../../jmap/values.ts';
import { route } from '../route.ts';
import { address, instant, pageSize } from '../values.ts';

export const listContacts = route({
  method: 'GET',
  path: '/v1/contacts',
  summary: 'List the people that the user writes to, by how often and how lately',
  needs: 'read',
  query: {
    q: z.string().max(200).default('').describe('Each of its words must start a word of the name or address'),
    limit: pageSize(20, 500),
  },
  response: z.object({ contacts: z.array(address.extend({ sentCount: z.int(), lastSentAt: instant })) }),
  async run({ api, account }, { query }) {
    const contacts = await api.outbox.contacts(account, query.q, query.limit);
    return { contacts: contacts.map((contact) => ({ ...contact, lastSentAt: formatUtcDate(contact.lastSentAt) })) };
  },
});
