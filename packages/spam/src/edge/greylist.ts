/** RFC 6647: a real mail server tries again, and most spam programs do not. */
import { DAY_MS, domainOf, type Place, shortHash, type Sql, theRow } from '@postern/platform';

export const GREYLIST_SECONDS = 60;
const REMEMBERED_MS = 35 * DAY_MS;

/** By network and sender's domain, since a second try may come from another host and with another return path. */
export async function isGreylisted(sql: Sql, { network }: Place, sender: string): Promise<boolean> {
  const now = Date.now();
  const key = shortHash(`${network} ${domainOf(sender).toLowerCase()}`);
  await sql`delete from greylist where first_seen < ${now - REMEMBERED_MS}`;
  const { firstSeen } = theRow(
    await sql<{ firstSeen: number }[]>`
      insert into greylist values (${key}, ${now})
      on conflict (key) do update set first_seen = greylist.first_seen
      returning first_seen`,
  );
  return now - firstSeen < GREYLIST_SECONDS * 1000;
}
