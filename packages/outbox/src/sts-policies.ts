/** MTA-STS policies that we have fetched. They outlive a restart, since forgetting one is what an attacker wants. */
import { type Database, json } from '@postern/platform';

export interface StsPolicy {
  id: string;
  mode: 'enforce' | 'testing' | 'none';
  /** Host names, or patterns such as `*.example.org`. */
  mx: string[];
  maxAge: number;
  expiresAt: number;
}

export async function loadStsPolicy(sql: Database, domain: string): Promise<StsPolicy | undefined> {
  const [row] = await sql<{ policy: StsPolicy }[]>`select policy from mta_sts_policies where domain = ${domain}`;
  return row?.policy;
}

export async function saveStsPolicy(sql: Database, domain: string, policy: StsPolicy): Promise<void> {
  await sql`
    insert into mta_sts_policies (domain, expires_at, policy) values (${domain}, ${policy.expiresAt}, ${json(sql, policy)})
    on conflict (domain) do update set expires_at = excluded.expires_at, policy = excluded.policy`;
}
