import { canonicalDomain, parseAddress, PosternError, type Sql } from '@postern/platform';
import type { DirectoryContext } from './context.ts';

/** The domains whose mail we take. */
export class Domains {
  readonly #context: DirectoryContext;
  readonly #cached: (key: string, lookUp: () => Promise<boolean>) => Promise<boolean>;

  constructor(context: DirectoryContext) {
    this.#context = context;
    this.#cached = context.cache<boolean>(() => true);
  }

  /** `domain` must be canonical. */
  has(domain: string): Promise<boolean> {
    const sql = this.#context.database;
    return this.#cached(domain, async () => (await sql`select from domains where name = ${domain}`).length > 0);
  }

  /** Repeatable. Returns the name as it is stored. */
  async add(name: string): Promise<string> {
    const domain = checkDomain(name);
    await this.#context.change((sql) => sql`insert into domains (name) values (${domain}) on conflict do nothing`);
    return domain;
  }

  async list(): Promise<{ name: string; users: number }[]> {
    return this.#context.database<{ name: string; users: number }[]>`
      select name, (select count(*) from accounts where domain = domains.name) as users from domains order by name`;
  }

  async remove(name: string): Promise<void> {
    const domain = checkDomain(name);
    await this.#context.change(async (sql) => {
      const used =
        await sql`(select from accounts where domain = ${domain}) union (select from aliases where domain = ${domain})`;
      if (used.length > 0)
        throw new PosternError('domainInUse', `${domain} still has users or aliases. Remove them first.`);
      const { count } = await sql`delete from domains where name = ${domain}`;
      if (count === 0) throw noSuchDomain(domain);
    });
  }
}

// RFC 5321's dot-string, with RFC 6531's UTF-8.
const LOCAL_PART = /^[^\s"(),.:;<>@[\\\]]+(\.[^\s"(),.:;<>@[\\\]]+)*$/;

/** Checks that `text` could be given to a user or an alias here, and returns it in canonical form. */
export async function checkOwnAddress(sql: Sql, text: string): Promise<{ address: string; domain: string }> {
  const parsed = parseAddress(text.trim());
  if (!parsed || !LOCAL_PART.test(parsed.local) || Buffer.byteLength(parsed.local) > 64) {
    throw new PosternError(
      'badAddress',
      `${JSON.stringify(text)} is not a mail address. Use the form name@example.org.`,
    );
  }
  // Joiners belong to the spelling of Persian and of Indic scripts.
  const unseen = /(?![\u200c\u200d])\p{Cf}/u.exec(parsed.local)?.[0].codePointAt(0);
  if (unseen !== undefined) {
    const name = `U+${unseen.toString(16).toUpperCase().padStart(4, '0')}`;
    throw new PosternError(
      'badAddress',
      `${text.trim()} holds the invisible character ${name}. Type it, instead of pasting it.`,
    );
  }
  const ours = await sql`select from domains where name = ${parsed.domain}`;
  if (ours.length === 0) throw noSuchDomain(parsed.domain);
  return { address: `${parsed.local}@${parsed.domain}`, domain: parsed.domain };
}

function checkDomain(name: string): string {
  const domain = canonicalDomain(name.trim());
  if (domain === null)
    throw new PosternError('badDomain', `${JSON.stringify(name)} is not a domain name. Use the form example.org.`);
  return domain;
}

function noSuchDomain(domain: string): PosternError {
  return new PosternError(
    'noSuchDomain',
    `${domain} is not a domain of this server. Add it with \`postern domain add ${domain}\`.`,
  );
}
